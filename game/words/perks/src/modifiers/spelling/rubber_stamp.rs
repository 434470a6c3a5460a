use crate::perk::prelude::*;

perk!(RubberStamp { tiles: u64 });

impl Perk for RubberStamp {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.reuses += self.tiles;
    }
}

#[test]
fn one_tile_spells_two_letters() {
    let mut bench = Bench::with(RubberStamp { tiles: 1 }).holding("stre+godwwwww");
    assert!(bench.spell("street").is_err());
    // 1 + 1 + 4 + 4, and 2 for length.
    assert_eq!(bench.spell("tree"), Ok(12));
    assert!(bench.is_silent());
}
