use crate::perk::prelude::*;

perk!(FairShare { factor: Factor });

impl Perk for FairShare {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if 2 * play.word.count(Tile::is_vowel) >= play.word.length() {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_is_half_vowels() {
    let mut bench = Bench::with(FairShare {
        factor: Factor::of(1.8),
    });
    // 1 + 1 + 10 + 1 and 2 for the length, times 1.8.
    assert_eq!(bench.play("size"), 27);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
