use crate::perk::prelude::*;

perk!(PitcherPlant { factor: Factor });

impl Perk for PitcherPlant {
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        table.can_destroy() && table.beside(tile)[1].is_some()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if let [_, Some(prey)] = table.beside(tile)
            && table.destroy_tile(prey)
        {
            let points = self.factor.apply(table.rules().points(prey));
            table.change_tile(tile, |tile| tile.raise(points));
        }
    }
}

#[test]
fn grows_on_its_neighbour() {
    let mut bench = Bench::upgrade(PitcherPlant {
        factor: Factor::of(2.0),
    })
    .holding("cqat");
    assert!(bench.drop_on(3).is_err());
    assert!(bench.is_silent());
    bench.drop_on(0).unwrap();
    assert_eq!(bench.tally().tiles_destroyed, 1);
    // 3 + 10 × 2 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(25));
}
