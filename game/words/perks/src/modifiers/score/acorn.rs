use crate::perk::prelude::*;

perk!(Acorn {
    factor: Factor,
    limit: u64
});

impl Perk for Acorn {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.score() < self.limit {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_small_score() {
    let mut bench = Bench::with(Acorn {
        factor: Factor::of(2.0),
        limit: 16,
    });
    // 13 and 2 for the length, times 2.
    assert_eq!(bench.play("size"), 30);
    assert_eq!(bench.play("street"), 16);
    assert!(bench.is_silent());
}
