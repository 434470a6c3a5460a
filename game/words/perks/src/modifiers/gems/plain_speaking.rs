use crate::perk::prelude::*;

perk!(PlainSpeaking { factor: Factor });

impl Perk for PlainSpeaking {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let is_fancy = |tile: Tile| tile.special.is_some() || tile.bonus > 0;
        if play.word.count(is_fancy) == 0 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_of_untouched_tiles() {
    let mut bench = Bench::with(PlainSpeaking {
        factor: Factor::of(2.0),
    });
    // 2 + 1 + 2, times 2.
    assert_eq!(bench.play("dog"), 10);
    assert_eq!(bench.play("do$g"), 5);
    assert!(bench.is_silent());
}
