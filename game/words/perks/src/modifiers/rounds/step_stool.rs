use crate::perk::prelude::*;

perk!(StepStool { factor: Factor });

impl Perk for StepStool {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.target_factor = rules.target_factor.times(self.factor);
    }
}

#[test]
fn lowers_the_next_target() {
    let mut bench = Bench::with(StepStool {
        factor: Factor::of(0.75),
    });
    bench.library.tuning.targets = vec![40, 60];
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    // 60 × 0.75.
    assert_eq!(bench.round().target, 45);
}
