use crate::perk::prelude::*;

perk!(Pinata { coins: u64 });

impl Perk for Pinata {
    fn hurt(&self, _: &mut Me, dash: &mut Dash) {
        dash.add(self.coins);
    }
}

#[test]
fn a_hit_that_hurts_pays() {
    let mut track = Track::with(Pinata { coins: 2 });
    track.hit(1);
    track.hit(2);
    assert_eq!(track.life().coins(), 4);
    track.near_miss();
    assert!(track.is_silent());
}
