use crate::perk::prelude::*;

perk!(Lodestone { factor: Factor });

impl Perk for Lodestone {
    fn bend_hero(&self, _: &Me, dash: &mut Dash) {
        dash.bend(Knack::CoinReach, self.factor);
    }
}

#[test]
fn widens_the_reach_for_coins_and_pings_only_at_first() {
    let perk = || Lodestone {
        factor: Factor::of(1.5),
    };
    let mut track = Track::with(perk()).and(perk());
    track.start();
    // Each of the two multiplies.
    assert_eq!(track.knacks().of(Knack::CoinReach), Factor::of(2.25));
    assert!(!track.is_silent());
    track.wait(1.0);
    assert!(track.is_silent());
}
