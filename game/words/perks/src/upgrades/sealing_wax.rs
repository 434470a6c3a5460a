use crate::perk::prelude::*;

perk!(SealingWax { price: u64 });

impl Perk for SealingWax {
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        !tile.is(Special::Ruby) && table.coins() >= self.price
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if table.pay(self.price) {
            table.change_tile(tile, |tile| tile.special = Some(Special::Ruby));
        }
    }
}

#[test]
fn a_ruby_has_its_price() {
    let mut bench = Bench::upgrade(SealingWax { price: 2 }).rich(3);
    bench.drop_on(2).unwrap();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
    // 3 + 1 + 1, times 2, and 3 - 2 coins.
    assert_eq!(bench.spell("cat"), Ok(10));
    assert_eq!(bench.coins(), 1);
}
