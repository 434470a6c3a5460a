use crate::perk::prelude::*;

perk!(TipJar { coins: u64 });

impl Perk for TipJar {
    fn round_won(&self, _: &mut Me, table: &mut Table) {
        table.gain_coins(self.coins * table.round().refreshes);
    }
}

#[test]
fn unused_refreshes_pay() {
    let mut bench = Bench::with(TipJar { coins: 2 }).rich(0);
    bench.refresh("");
    bench.win_round();
    // 3 for the round + 4 for spare plays + 2 × 2.
    assert_eq!(bench.coins(), 11);
    bench.next_round();
    bench.game.table.lose_refreshes(3);
    bench.win_round();
    assert!(bench.is_silent());
}
