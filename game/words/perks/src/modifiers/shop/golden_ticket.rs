use crate::perk::prelude::*;

perk!(GoldenTicket { picks: u64 });

impl Perk for GoldenTicket {
    fn sold(&self, _: &mut Me, table: &mut Table) {
        table.gain_free_picks(self.picks);
    }
}

#[test]
fn is_worth_picks_when_it_is_sold() {
    let mut bench = Bench::with(GoldenTicket { picks: 2 });
    bench.win_round();
    assert!(bench.is_silent());
    bench.make(Move::Sell(0)).unwrap();
    // 1 + 2.
    assert_eq!(bench.free_picks(), 3);
}
