use crate::perk::prelude::*;

perk!(VowelFirst { factor: Factor });

impl Perk for VowelFirst {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.first().is_vowel() {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_starts_with_a_vowel_and_rounds_down() {
    let mut bench = Bench::with(VowelFirst {
        factor: Factor::of(1.5),
    });
    // 1 + 3 + 1, times 1.5.
    assert_eq!(bench.play("act"), 7);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
