use crate::perk::prelude::*;

perk!(SteadyNerves {
    misses: u64,
    shields: u64
});

impl Perk for SteadyNerves {
    fn near_miss(&self, _: &mut Me, dash: &mut Dash) {
        if dash.near_misses().is_multiple_of(self.misses) {
            dash.add_shields(self.shields);
        }
    }
}

#[test]
fn every_third_near_miss_gives_a_shield() {
    let mut track = Track::with(SteadyNerves {
        misses: 3,
        shields: 1,
    });
    (0..7).for_each(|_| _ = track.near_miss());
    assert_eq!(track.shields(), 2);
    assert!(track.is_silent());
}
