use crate::perk::prelude::*;

perk!(Ladder {});

impl Perk for Ladder {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        !tile.is(Special::Wild)
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        let points = table.rules().letter_points[tile.letter.index()];
        table.change_tile(tile, |tile| {
            tile.letter = tile.letter.next();
            tile.raise(points);
        });
    }
}

#[test]
fn a_z_becomes_an_a_worth_eleven() {
    let mut bench = Bench::upgrade(Ladder {}).holding("zctdogstreie?");
    assert!(bench.drop_on(11).is_err());
    assert!(bench.is_silent());
    bench.drop_on(0).unwrap();
    // 3 + (1 + 10) + 1.
    assert_eq!(bench.spell("cat"), Ok(15));
}
