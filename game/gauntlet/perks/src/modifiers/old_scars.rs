use crate::perk::prelude::*;

perk!(OldScars { falls: u64 });

impl Perk for OldScars {
    fn run_started(&self, me: &mut Me, dash: &mut Dash) {
        dash.add_hearts(me.count.checked_div(self.falls).unwrap_or(0));
    }

    fn run_ended(&self, me: &mut Me, _: &mut Dash, outcome: Outcome) {
        match outcome {
            Outcome::Died => me.grow(1),
            Outcome::Cleared => me.count = 0,
            Outcome::Timeout => {}
        }
    }

    fn outlasts_the_run(&self) -> bool {
        true
    }
}

#[test]
fn falls_give_later_runs_more_hearts_until_a_clear() {
    let mut track = Track::with(OldScars { falls: 2 });
    for _ in 0..5 {
        track.hit(99);
        track = track.starting_with(1);
    }
    track.start();
    // One, and two for five falls.
    assert_eq!(track.hearts(), 3);
    track.clear();
    track = track.starting_with(1);
    track.start();
    assert!(track.is_silent());
}
