use crate::perk::prelude::*;

perk!(WasteBasket { factor: Factor });

impl Perk for WasteBasket {
    fn refreshed(&self, _: &mut Me, table: &mut Table, tiles: &[Tile]) {
        let points = tiles.iter().map(|&tile| table.rules().points(tile)).sum();
        table.gain_round_points(self.factor.apply(points));
    }
}

#[test]
fn a_refresh_scores() {
    let mut bench = Bench::with(WasteBasket {
        factor: Factor::of(2.0),
    })
    .holding("qkcat");
    bench.refresh("qk");
    // (10 + 5) × 2.
    assert_eq!(bench.round().score, 30);
    bench.play("cat");
    assert!(bench.is_silent());
}
