use crate::perk::prelude::*;

perk!(FishingRod {});

impl Perk for FishingRod {
    fn fits(&self, table: &Table, _: Tile) -> bool {
        table.bag().iter().any(|tile| tile.special.is_some())
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if let Some(&catch) = table.bag().iter().rfind(|tile| tile.special.is_some()) {
            table.discard_tile(tile);
            table.draw_tile(catch);
        }
    }
}

#[test]
fn lands_the_one_special_tile_of_the_bag() {
    let mut bench = Bench::upgrade(FishingRod {});
    for tile in bench.bag().to_vec() {
        bench
            .game
            .table
            .change_tile(tile, |tile| tile.special = None);
    }
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
    bench
        .game
        .table
        .change_tile(bench.bag()[0], |tile| tile.special = Some(Special::Ruby));
    bench.drop_on(0).unwrap();
    // 12 - 1 + 1 tiles, of which the last is from the bottom of the bag.
    assert_eq!(bench.hand().len(), 12);
    assert!(bench.hand()[11].is(Special::Ruby));
}
