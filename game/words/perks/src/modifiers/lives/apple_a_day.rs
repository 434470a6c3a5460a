use crate::perk::prelude::*;

perk!(AppleADay { rounds: u64 });

impl Perk for AppleADay {
    fn round_won(&self, me: &mut Me, table: &mut Table) {
        me.grow(1);
        if me.count >= self.rounds {
            me.count = 0;
            table.gain_lives(1);
        }
    }
}

#[test]
fn every_second_win_gives_a_life() {
    let mut bench = Bench::with(AppleADay { rounds: 2 }).living(2);
    bench.win_round();
    assert_eq!(bench.lives(), 2);
    bench.next_round();
    bench.win_round();
    // 2 + 1.
    assert_eq!(bench.lives(), 3);
    bench.next_round();
    bench.end_round();
    assert!(bench.is_silent());
}
