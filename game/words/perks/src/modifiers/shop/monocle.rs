use crate::perk::prelude::*;

perk!(Monocle {});

impl Perk for Monocle {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.offer_weights[0] = 0;
    }
}

#[test]
fn leaves_the_uncommon_and_the_rare() {
    let mut bench = Bench::with(Monocle {});
    bench.win_round();
    // From 6, 3 and 1.
    assert_eq!(bench.rules().offer_weights, [0, 3, 1]);
    assert!(bench.is_silent());
}
