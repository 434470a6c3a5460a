use crate::perk::prelude::*;

perk!(MintCondition { factor: Factor });

impl Perk for MintCondition {
    fn coin_taken(&self, _: &mut Me, dash: &mut Dash) {
        if !dash.was_hurt() {
            dash.times(self.factor);
        }
    }
}

#[test]
fn multiplies_coins_until_a_heart_is_lost() {
    let mut track = Track::with(MintCondition {
        factor: Factor::of(2.0),
    });
    assert_eq!(track.coin(5), 10);
    track.hit(1);
    assert_eq!(track.coin(5), 5);
    assert!(track.is_silent());
}
