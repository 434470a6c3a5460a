use crate::perk::prelude::*;

perk!(WetInk { factor: Factor });

impl Perk for WetInk {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.round().has_refreshed {
            play.times(self.factor);
        }
    }
}

#[test]
fn lasts_for_one_word_after_a_refresh() {
    let mut bench = Bench::with(WetInk {
        factor: Factor::of(2.0),
    });
    bench.refresh("");
    // 5 × 2.
    assert_eq!(bench.play("cat"), 10);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
