use crate::perk::prelude::*;

perk!(Whetstone { points: u64 });

impl Perk for Whetstone {
    fn refreshed(&self, _: &mut Me, table: &mut Table, tiles: &[Tile]) {
        for &tile in tiles {
            table.change_tile(tile, |tile| tile.raise(self.points));
        }
    }
}

#[test]
fn refreshed_tiles_come_back_sharper() {
    let mut bench = Bench::with(Whetstone { points: 2 });
    bench.refresh("cat");
    // 3 × 2.
    assert_eq!(bench.spent().iter().map(|tile| tile.bonus).sum::<u32>(), 6);
    bench.play("dog");
    assert!(bench.is_silent());
}
