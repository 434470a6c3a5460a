use crate::perk::prelude::*;

perk!(PiggyBank {
    coins: u64,
    most: u64
});

impl Perk for PiggyBank {
    fn round_won(&self, _: &mut Me, table: &mut Table) {
        table.gain_coins((table.coins() / self.coins.max(1)).min(self.most));
    }
}

#[test]
fn pays_interest_up_to_its_limit() {
    let mut bench = Bench::with(PiggyBank { coins: 4, most: 5 }).rich(6);
    bench.win_round();
    // 6 + 3 for the round + 4 for spare plays = 13, and 13 / 4 = 3.
    assert_eq!(bench.coins(), 16);
    bench.next_round();
    bench = bench.rich(93);
    bench.win_round();
    assert_eq!(bench.coins(), 105);
    bench.next_round();
    bench.end_round();
    assert!(bench.is_silent());
}
