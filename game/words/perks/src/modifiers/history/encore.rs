use crate::perk::prelude::*;

perk!(Encore { factor: Factor });

impl Perk for Encore {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play
            .history()
            .iter()
            .any(|played| played.word == play.word.text())
        {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_was_played_before() {
    let mut bench = Bench::with(Encore {
        factor: Factor::of(4.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("act"), 5);
    assert!(bench.is_silent());
    // 3 + 1 + 1, times 4.
    assert_eq!(bench.play("cat"), 20);
}
