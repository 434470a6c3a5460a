use crate::perk::prelude::*;

perk!(PlainSpeaking {
    factor: Factor,
    most: u64
});

impl Perk for PlainSpeaking {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.count(|tile| play.points(tile) > self.most) == 0 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_of_cheap_letters() {
    let mut bench = Bench::with(PlainSpeaking {
        factor: Factor::of(2.0),
        most: 2,
    });
    // 2 + 1 + 2, times 2.
    assert_eq!(bench.play("dog"), 10);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
