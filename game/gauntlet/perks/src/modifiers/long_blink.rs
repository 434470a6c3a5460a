use crate::perk::prelude::*;

perk!(LongBlink { factor: Factor });

impl Perk for LongBlink {
    fn bend_hero(&self, _: &Me, dash: &mut Dash) {
        dash.bend(Knack::SafeTime, self.factor);
    }
}

#[test]
fn lengthens_the_safe_time_and_pings_only_at_first() {
    let mut track = Track::with(LongBlink {
        factor: Factor::of(2.5),
    });
    track.hit(1);
    // 48 ticks, times 2.5.
    assert_eq!(track.wait_while_safe(), 120);
    assert!(track.is_silent());
}
