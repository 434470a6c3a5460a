use crate::perk::prelude::*;

perk!(WarmUp { step: Factor });

impl Perk for WarmUp {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let words = play.round_words().len() as u64;
        play.times(self.step.for_each(words));
    }
}

#[test]
fn multiplies_more_with_each_word_of_a_round() {
    let mut bench = Bench::with(WarmUp {
        step: Factor::of(0.5),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("bed"), 9);
    // 3 + 1 + 2, times 1 + 2 × 0.5.
    assert_eq!(bench.play("bed"), 12);
}
