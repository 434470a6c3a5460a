use crate::perk::prelude::*;

perk!(Hydra { tiles: u64 });

impl Perk for Hydra {
    fn tile_destroyed(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if tile.special.is_some() {
            (0..self.tiles).for_each(|_| table.add_copy(tile));
        }
    }
}

#[test]
fn a_special_tile_grows_back_double() {
    let mut bench = Bench::with(Hydra { tiles: 2 }).holding("ak^cat");
    bench.destroy(0);
    assert!(bench.is_silent());
    bench.destroy(0);
    // 1 × 2.
    assert_eq!(bench.new_tiles().len(), 2);
    assert!(bench.new_tiles().iter().all(|tile| tile.is(Special::Glass)));
}
