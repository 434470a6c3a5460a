use crate::perk::prelude::*;

perk!(Riposte {
    shields: u64,
    misses: u64
});

impl Perk for Riposte {
    fn run_started(&self, _: &mut Me, dash: &mut Dash) {
        dash.add_shields(self.shields);
    }

    fn blocked(&self, _: &mut Me, dash: &mut Dash) {
        dash.count_as_near_misses(self.misses);
    }
}

#[test]
fn a_blocked_hit_counts_as_near_misses() {
    let mut track = Track::with(Riposte {
        shields: 1,
        misses: 3,
    });
    assert_eq!((track.hit(1), track.near_misses()), (0, 3));
    assert_eq!((track.hit(1), track.near_misses()), (1, 3));
    assert!(track.is_silent());
}
