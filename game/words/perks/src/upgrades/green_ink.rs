use crate::perk::prelude::*;

perk!(GreenInk {});

impl Perk for GreenInk {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        !tile.is(Special::Emerald)
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        table.change_tile(tile, |tile| tile.special = Some(Special::Emerald));
    }
}

#[test]
fn makes_an_emerald() {
    let mut bench = Bench::upgrade(GreenInk {});
    bench.drop_on(0).unwrap();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
    // 3 × 4 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(14));
}
