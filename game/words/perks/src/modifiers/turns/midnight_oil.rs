use crate::perk::prelude::*;

perk!(MidnightOil { plays: u64 });

impl Perk for MidnightOil {
    fn round_started(&self, _: &mut Me, table: &mut Table) {
        table.gain_plays(self.plays);
    }
}

#[test]
fn a_round_lasts_longer() {
    let mut bench = Bench::with(MidnightOil { plays: 1 });
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    // 4 + 1.
    assert_eq!(bench.round().plays, 5);
}
