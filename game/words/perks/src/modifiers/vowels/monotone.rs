use crate::perk::prelude::*;

perk!(Monotone { factor: Factor });

impl Perk for Monotone {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let vowels = play.word.count(Tile::is_vowel);
        let is_all = |letter: Letter| letter.is_vowel() && play.word.copies(letter) == vowels;
        if vowels > 1 && play.word.letters().any(is_all) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_with_one_vowel_repeated() {
    let mut bench = Bench::with(Monotone {
        factor: Factor::of(2.5),
    });
    // 6 and 10 for the length, times 2.5.
    assert_eq!(bench.play("street"), 40);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
