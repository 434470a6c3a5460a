use crate::perk::prelude::*;

perk!(CoinToss {
    factor: Factor,
    odds: u64
});

impl Perk for CoinToss {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.one_in(self.odds) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_some_words_and_not_others() {
    let mut bench = Bench::with(CoinToss {
        factor: Factor::of(3.0),
        odds: 3,
    });
    let mut scores = std::collections::BTreeSet::new();
    for _ in 0..30 {
        let score = bench.play("cat");
        assert_eq!(bench.is_silent(), score == 5);
        scores.insert(score);
    }
    // 3 + 1 + 1, times 3 or not at all.
    assert_eq!(scores, [5, 15].into());
}
