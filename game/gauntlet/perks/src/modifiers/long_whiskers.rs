use crate::perk::prelude::*;

perk!(LongWhiskers { factor: Factor });

impl Perk for LongWhiskers {
    fn bend_hero(&self, _: &Me, dash: &mut Dash) {
        dash.bend(Knack::NearMissGap, self.factor);
    }
}

#[test]
fn widens_a_near_miss_and_pings_only_at_first() {
    let perk = || LongWhiskers {
        factor: Factor::of(1.5),
    };
    let mut track = Track::with(perk()).and(perk());
    track.start();
    // Each of the two multiplies.
    assert_eq!(track.knacks().of(Knack::NearMissGap), Factor::of(2.25));
    assert!(!track.is_silent());
    track.wait(1.0);
    assert!(track.is_silent());
}
