use crate::perk::prelude::*;

perk!(Magnifier { factor: Factor });

impl Perk for Magnifier {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.times(self.factor);
    }
}

#[test]
fn multiplies_a_word_and_not_a_refresh() {
    let mut bench = Bench::with(Magnifier {
        factor: Factor::of(2.0),
    });
    // 3 + 1 + 1, times 2.
    assert_eq!(bench.play("cat"), 10);
    bench.refresh("cat");
    assert!(bench.is_silent());
}
