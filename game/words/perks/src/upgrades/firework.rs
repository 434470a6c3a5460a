use crate::perk::prelude::*;

perk!(Firework { factor: Factor });

impl Perk for Firework {
    fn fits(&self, table: &Table, _: Tile) -> bool {
        table.is_in_round()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        table.discard_tile(tile);
        table.gain_round_points(self.factor.apply(table.rules().points(tile)));
    }
}

#[test]
fn scores_without_a_word() {
    let mut bench = Bench::upgrade(Firework {
        factor: Factor::of(10.0),
    });
    bench.drop_on(0).unwrap();
    // 3 × 10.
    assert_eq!((bench.round().score, bench.spent().len()), (30, 1));
    bench.win_round();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
}
