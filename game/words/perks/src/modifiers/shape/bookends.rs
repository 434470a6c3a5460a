use crate::perk::prelude::*;

perk!(Bookends { factor: Factor });

impl Perk for Bookends {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.first().letter == play.word.last().letter {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_ends_as_it_starts() {
    let mut bench = Bench::with(Bookends {
        factor: Factor::of(3.0),
    });
    // 2 + 1 + 2, times 3.
    assert_eq!(bench.play("dad"), 15);
    assert_eq!(bench.play("dog"), 5);
    assert!(bench.is_silent());
}
