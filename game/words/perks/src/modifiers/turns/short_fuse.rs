use crate::perk::prelude::*;

perk!(ShortFuse {
    factor: Factor,
    plays: u64
});

impl Perk for ShortFuse {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.plays = rules.plays.saturating_sub(self.plays);
    }

    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.times(self.factor);
    }
}

#[test]
fn fewer_words_count_for_more() {
    let mut bench = Bench::with(ShortFuse {
        factor: Factor::of(3.0),
        plays: 2,
    });
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    // 4 - 2, and 5 × 3.
    assert_eq!(bench.round().plays, 2);
    assert_eq!(bench.play("cat"), 15);
}
