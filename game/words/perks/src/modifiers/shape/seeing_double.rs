use crate::perk::prelude::*;

perk!(SeeingDouble { factor: Factor });

impl Perk for SeeingDouble {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        for (letter, next) in play.word.pairs() {
            if letter == next {
                play.times(self.factor);
            }
        }
    }
}

#[test]
fn multiplies_once_for_each_double_letter() {
    let mut bench = Bench::with(SeeingDouble {
        factor: Factor::of(2.0),
    });
    // 1 + 1 + 4 + 4 + 1 + 1 and 10 for the length, times 2 for FF and 2 for EE.
    assert_eq!(bench.play("toffee"), 88);
    assert_eq!(bench.play("dad"), 5);
    assert!(bench.is_silent());
}
