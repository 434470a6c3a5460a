use crate::perk::prelude::*;

perk!(Stencil {});

impl Perk for Stencil {
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        table.beside(tile)[0].is_some_and(|model| {
            Tile {
                id: tile.id,
                ..model
            } != tile
        })
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if let [Some(model), _] = table.beside(tile) {
            table.change_tile(tile, |tile| *tile = model);
        }
    }
}

#[test]
fn copies_the_tile_on_the_left() {
    let mut bench = Bench::upgrade(Stencil {}).holding("tre+qdogscaib");
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
    bench.drop_on(3).unwrap();
    // 1 + 1 + 4 + 4, and 2 for length.
    assert_eq!(bench.spell("tree"), Ok(12));
}
