use crate::perk::prelude::*;

perk!(Beeswax { points: u64 });

impl Perk for Beeswax {
    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        table.change_tile(tile, |tile| tile.raise(self.points));
    }
}

#[test]
fn raises_the_score_of_a_tile() {
    let mut bench = Bench::upgrade(Beeswax { points: 6 });
    bench.drop_on(0).unwrap();
    // 3 + 6 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(11));
    assert!(bench.is_silent());
}
