use crate::perk::prelude::*;

perk!(EvenKeel { factor: Factor });

impl Perk for EvenKeel {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.length().is_multiple_of(2) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_of_even_length() {
    let mut bench = Bench::with(EvenKeel {
        factor: Factor::of(1.5),
    });
    // 6 and 10 for the length, times 1.5.
    assert_eq!(bench.play("street"), 24);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
