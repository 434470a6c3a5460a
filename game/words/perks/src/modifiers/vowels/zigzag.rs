use crate::perk::prelude::*;

perk!(Zigzag { factor: Factor });

impl Perk for Zigzag {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play
            .word
            .pairs()
            .all(|(letter, next)| letter.is_vowel() != next.is_vowel())
        {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_alternates() {
    let mut bench = Bench::with(Zigzag {
        factor: Factor::of(2.0),
    });
    // 1 + 1 + 10 + 1 and 2 for the length, times 2.
    assert_eq!(bench.play("size"), 30);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
