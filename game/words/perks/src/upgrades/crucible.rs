use crate::perk::prelude::*;

perk!(Crucible { most: u64 });

impl Perk for Crucible {
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        table.can_destroy() && table.rules().points(tile) > 0
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if table.destroy_tile(tile) {
            table.gain_coins(table.rules().points(tile).min(self.most));
        }
    }
}

#[test]
fn turns_points_into_coins() {
    let mut bench = Bench::upgrade(Crucible { most: 6 })
        .holding("kqa?cat")
        .rich(0);
    assert!(bench.drop_on(2).is_err());
    assert!(bench.is_silent());
    bench.drop_on(0).unwrap();
    bench.drop_on(0).unwrap();
    // 5, and 6 of the Q's 10.
    assert_eq!((bench.coins(), bench.tally().tiles_destroyed), (11, 2));
}
