use crate::perk::prelude::*;

perk!(DaisyChain { factor: Factor });

impl Perk for DaisyChain {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let first = play.word.first().letter.char();
        if play
            .previous()
            .is_some_and(|played| played.word.ends_with(first))
        {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_that_links_on() {
    let mut bench = Bench::with(DaisyChain {
        factor: Factor::of(3.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 4 and 2 for the length, times 3.
    assert_eq!(bench.play("tree"), 18);
    assert_eq!(bench.play("tree"), 6);
    assert!(bench.is_silent());
}
