use crate::perk::prelude::*;

perk!(PersonalBest { factor: Factor });

impl Perk for PersonalBest {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let best = play.round_words().iter().map(|played| played.score).max();
        if best.is_some_and(|best| play.score() > best) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_new_best() {
    let mut bench = Bench::with(PersonalBest {
        factor: Factor::of(2.5),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("dog"), 5);
    assert!(bench.is_silent());
    // 3 + 1 + 2, times 2.5.
    assert_eq!(bench.play("bed"), 15);
}
