use crate::perk::prelude::*;

perk!(SafetyNet { least: u64 });

impl Perk for SafetyNet {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.set(play.score().max(self.least));
    }
}

#[test]
fn raises_a_low_score() {
    let mut bench = Bench::with(SafetyNet { least: 20 });
    // 3 + 1 + 1 is under 20.
    assert_eq!(bench.play("cat"), 20);
    assert_eq!(bench.play("quiz"), 24);
    assert!(bench.is_silent());
}
