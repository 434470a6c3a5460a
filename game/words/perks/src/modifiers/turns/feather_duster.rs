use crate::perk::prelude::*;

perk!(FeatherDuster { tiles: u64 });

impl Perk for FeatherDuster {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.free_refresh_tiles += self.tiles;
    }
}

#[test]
fn one_small_refresh_is_free() {
    let mut bench = Bench::with(FeatherDuster { tiles: 2 });
    bench.refresh("ca");
    assert_eq!(bench.round().refreshes, 3);
    bench.refresh("do");
    // 3 - 1.
    assert_eq!(bench.round().refreshes, 2);
    bench.play("cat");
    bench.refresh("str");
    assert_eq!(bench.round().refreshes, 1);
    assert!(bench.is_silent());
}
