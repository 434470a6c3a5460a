use crate::perk::prelude::*;

perk!(WelcomeMat { points: u64 });

impl Perk for WelcomeMat {
    fn tile_added(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        table.change_tile(tile, |tile| tile.raise(self.points));
        table.draw_tile(tile);
    }
}

#[test]
fn a_new_tile_is_raised_and_drawn() {
    let mut bench = Bench::with(WelcomeMat { points: 8 });
    bench.add("k");
    // 5 + 8.
    assert_eq!(bench.rules().points(bench.hand()[12]), 13);
    bench.play("cat");
    assert!(bench.is_silent());
}
