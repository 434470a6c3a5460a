use crate::perk::prelude::*;

perk!(Insurance { coins: u64 });

impl Perk for Insurance {
    fn life_lost(&self, _: &mut Me, table: &mut Table) {
        table.gain_coins(self.coins);
    }
}

#[test]
fn pays_for_a_lost_round_only() {
    let mut bench = Bench::with(Insurance { coins: 12 }).rich(1);
    bench.end_round();
    // 1 + 12.
    assert_eq!(bench.coins(), 13);
    bench.next_round();
    bench.win_round();
    assert!(bench.is_silent());
}
