use crate::perk::prelude::*;

perk!(MagicWand {});

impl Perk for MagicWand {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        !tile.is(Special::Wild)
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        let points = table.rules().letter_points[tile.letter.index()];
        table.change_tile(tile, |tile| {
            tile.special = Some(Special::Wild);
            tile.raise(points);
        });
    }
}

#[test]
fn a_q_becomes_a_wild_tile_worth_ten() {
    let mut bench = Bench::upgrade(MagicWand {}).holding("qatdogstreia");
    bench.drop_on(0).unwrap();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
    // 10 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(12));
}
