use crate::perk::prelude::*;

perk!(BubbleWrap { factor: Factor });

impl Perk for BubbleWrap {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.glass_odds = 0;
        rules.glass_factor = rules.glass_factor.times(self.factor);
    }
}

#[test]
fn glass_scores_more_and_stays_whole() {
    let mut bench = Bench::with(BubbleWrap {
        factor: Factor::of(1.5),
    });
    for _ in 0..20 {
        // 3 × 8 × 1.5 + 1 + 1.
        assert_eq!(bench.play("c^at"), 38);
    }
    assert_eq!(bench.tally().tiles_destroyed, 0);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
