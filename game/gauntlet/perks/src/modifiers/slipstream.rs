use crate::perk::prelude::*;

perk!(Slipstream { seconds: Seconds });

impl Perk for Slipstream {
    fn near_miss(&self, _: &mut Me, dash: &mut Dash) {
        dash.keep_safe(self.seconds);
    }
}

#[test]
fn a_near_miss_keeps_the_hero_safe_for_a_moment() {
    let mut track = Track::with(Slipstream {
        seconds: Seconds::of(0.5),
    });
    track.near_miss();
    assert_eq!(track.wait_while_safe(), 30);
    // The hit keeps it safe for longer anyway.
    track.hit(1);
    track.near_miss();
    assert!(track.is_silent());
}
