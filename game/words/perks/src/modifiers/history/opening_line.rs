use crate::perk::prelude::*;

perk!(OpeningLine { factor: Factor });

impl Perk for OpeningLine {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.round_words().is_empty() {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_the_first_word_of_a_round() {
    let mut bench = Bench::with(OpeningLine {
        factor: Factor::of(2.0),
    });
    // 3 + 1 + 1, times 2.
    assert_eq!(bench.play("cat"), 10);
    assert_eq!(bench.play("dog"), 5);
    assert!(bench.is_silent());
}
