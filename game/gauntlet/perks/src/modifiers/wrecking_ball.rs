use crate::perk::prelude::*;

perk!(WreckingBall { tiles: Factor });

impl Perk for WreckingBall {
    fn hurt(&self, _: &mut Me, dash: &mut Dash) {
        dash.smash(self.tiles);
    }
}

#[test]
fn a_lost_heart_smashes_hazards() {
    let mut track = Track::with(WreckingBall {
        tiles: Factor::of(2.5),
    });
    track.hit(1);
    assert_eq!(track.aftermath.smash, Some(Factor::of(2.5)));
    track.near_miss();
    assert_eq!(track.aftermath.smash, None);
    assert!(track.is_silent());
}
