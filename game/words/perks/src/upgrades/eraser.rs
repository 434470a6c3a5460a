use crate::perk::prelude::*;

perk!(Eraser {});

impl Perk for Eraser {
    fn fits(&self, table: &Table, _: Tile) -> bool {
        table.can_destroy()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        table.destroy_tile(tile);
    }
}

#[test]
fn the_tile_is_gone_for_good() {
    let mut bench = Bench::upgrade(Eraser {});
    let tile = bench.hand()[0];
    bench.drop_on(0).unwrap();
    // 78 - 1.
    assert_eq!(bench.tiles().count(), 77);
    assert!(bench.tiles().all(|own| own.id != tile.id));
}

#[test]
fn leaves_the_smallest_bag_alone() {
    let mut bench = Bench::upgrade(Eraser {}).thinned();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
}
