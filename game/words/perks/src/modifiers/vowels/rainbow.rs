use crate::perk::prelude::*;

perk!(Rainbow { step: Factor });

impl Perk for Rainbow {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let vowels =
            Letter::all().filter(|&letter| letter.is_vowel() && play.word.copies(letter) > 0);
        play.times(self.step.for_each(vowels.skip(1).count() as u64));
    }
}

#[test]
fn multiplies_by_the_variety_of_vowels() {
    let mut bench = Bench::with(Rainbow {
        step: Factor::of(0.5),
    });
    // 6 and 5 for the length, times 1 + 3 × 0.5.
    assert_eq!(bench.play("audio"), 27);
    assert_eq!(bench.play("tree"), 6);
    assert!(bench.is_silent());
}
