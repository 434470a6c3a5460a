use crate::perk::prelude::*;

perk!(PaddedCoat { hearts: u64 });

impl Perk for PaddedCoat {
    fn hit(&self, _: &mut Me, dash: &mut Dash) {
        dash.soften_to(self.hearts);
    }
}

#[test]
fn softens_a_heavy_hit() {
    let mut track = Track::with(PaddedCoat { hearts: 1 });
    assert_eq!(track.hit(3), 1);
    assert_eq!(track.hit(1), 1);
    assert!(track.is_silent());
}
