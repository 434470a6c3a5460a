use crate::perk::prelude::*;

perk!(CarbonPaper { share: Factor });

impl Perk for CarbonPaper {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let previous = play.round_words().last().map_or(0, |played| played.score);
        play.add(self.share.apply(previous));
    }
}

#[test]
fn adds_a_share_of_the_previous_score() {
    let mut bench = Bench::with(CarbonPaper {
        share: Factor::of(0.5),
    });
    assert_eq!(bench.play("quiz"), 24);
    assert!(bench.is_silent());
    // 3 + 1 + 1, and half of 24.
    assert_eq!(bench.play("cat"), 17);
}
