use crate::perk::prelude::*;

perk!(HatTrick {
    factor: Factor,
    copies: u64
});

impl Perk for HatTrick {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play
            .word
            .letters()
            .any(|letter| play.word.copies(letter) >= self.copies)
        {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_with_three_of_a_letter() {
    let mut bench = Bench::with(HatTrick {
        factor: Factor::of(4.0),
        copies: 3,
    });
    // 2 + 1 + 1 + 1 + 1 and 5 for the length, times 4.
    assert_eq!(bench.play("geese"), 44);
    assert_eq!(bench.play("street"), 16);
    assert!(bench.is_silent());
}
