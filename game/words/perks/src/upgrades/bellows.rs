use crate::perk::prelude::*;

perk!(Bellows { factor: Factor });

impl Perk for Bellows {
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        let points = table.rules().points(tile);
        self.factor.apply(points) > points
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        let points = table.rules().points(tile);
        table.change_tile(tile, |tile| {
            tile.raise(self.factor.apply(points).saturating_sub(points))
        });
    }
}

#[test]
fn multiplies_what_a_tile_is_worth() {
    let mut bench = Bench::upgrade(Bellows {
        factor: Factor::of(3.0),
    })
    .holding("catdogstreie?");
    assert!(bench.drop_on(11).is_err());
    assert!(bench.is_silent());
    bench.drop_on(0).unwrap();
    bench.drop_on(0).unwrap();
    // 3 × 3 × 3 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(29));
}
