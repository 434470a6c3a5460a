use crate::perk::prelude::*;

perk!(Daredevil { coins: u64 });

impl Perk for Daredevil {
    fn near_miss(&self, _: &mut Me, dash: &mut Dash) {
        dash.add(self.coins);
    }
}

#[test]
fn a_near_miss_pays() {
    let mut track = Track::with(Daredevil { coins: 2 });
    assert_eq!(track.near_miss(), 2);
    track.hit(1);
    assert!(track.is_silent());
}
