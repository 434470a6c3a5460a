use crate::perk::prelude::*;

perk!(Lipogram {
    factor: Factor,
    letters: Letters
});

impl Perk for Lipogram {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if !play.word.letters().any(|letter| self.letters.has(letter)) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_without_its_letter() {
    let mut bench = Bench::with(Lipogram {
        factor: Factor::of(1.6),
        letters: Letters::parse("e").unwrap(),
    });
    // 3 + 1 + 1, times 1.6.
    assert_eq!(bench.play("cat"), 8);
    assert_eq!(bench.play("bed"), 6);
    assert!(bench.is_silent());
}
