use crate::perk::prelude::*;

perk!(NestEgg { coins: u64 });

impl Perk for NestEgg {
    fn round_won(&self, me: &mut Me, _: &mut Table) {
        me.grow(self.coins);
    }

    fn sold(&self, me: &mut Me, table: &mut Table) {
        table.gain_coins(me.count);
    }
}

#[test]
fn hatches_when_it_is_sold() {
    let mut bench = Bench::with(NestEgg { coins: 4 });
    bench.win_round();
    bench.next_round();
    bench.end_round();
    assert!(bench.is_silent());
    bench.next_round();
    bench.win_round();
    bench = bench.rich(0);
    bench.make(Move::Sell(0)).unwrap();
    // Half of its price of 5, rounded down, + 2 × 4.
    assert_eq!(bench.coins(), 10);
}
