use crate::perk::prelude::*;

perk!(TallTale { percent: u64 });

impl Perk for TallTale {
    fn run_ended(&self, _: &mut Me, dash: &mut Dash, _: Outcome) {
        dash.times(Factor::of(self.percent as f64 / 100.0).for_each(dash.near_misses()));
    }
}

#[test]
fn near_misses_multiply_the_coins_at_the_end() {
    let mut track = Track::with(TallTale { percent: 5 });
    track.coin(30);
    (0..3).for_each(|_| _ = track.near_miss());
    // 30 times 1.15, rounded down. Giving up pays the same.
    assert_eq!(track.runner.settled(&track.catalogue).life().coins(), 34);
    assert_eq!(track.clear(), 34);
    track = track.starting_with(4);
    track.coin(30);
    assert_eq!(track.clear(), 30);
    assert!(track.is_silent());
}
