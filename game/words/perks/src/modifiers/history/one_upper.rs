use crate::perk::prelude::*;

perk!(OneUpper { factor: Factor });

impl Perk for OneUpper {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let length = play.word.text().len();
        if play
            .previous()
            .is_some_and(|played| played.word.len() < length)
        {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_longer_word() {
    let mut bench = Bench::with(OneUpper {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 5 and 5 for the length, times 2.
    assert_eq!(bench.play("stone"), 20);
    assert_eq!(bench.play("notes"), 10);
    assert!(bench.is_silent());
}
