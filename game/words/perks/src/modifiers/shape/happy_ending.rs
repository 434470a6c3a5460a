use crate::perk::prelude::*;

perk!(HappyEnding {
    factor: Factor,
    letters: Letters
});

impl Perk for HappyEnding {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.text().ends_with(self.letters.text()) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_with_its_ending() {
    let mut bench = Bench::with(HappyEnding {
        factor: Factor::of(2.0),
        letters: Letters::parse("ed").unwrap(),
    });
    // 3 + 1 + 2, times 2.
    assert_eq!(bench.play("bed"), 12);
    assert_eq!(bench.play("edge"), 8);
    assert!(bench.is_silent());
}
