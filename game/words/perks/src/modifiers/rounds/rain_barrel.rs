use crate::perk::prelude::*;

perk!(RainBarrel {});

impl Perk for RainBarrel {
    fn round_won(&self, me: &mut Me, table: &mut Table) {
        me.grow(table.round().score.saturating_sub(table.round().target));
    }

    fn round_started(&self, me: &mut Me, table: &mut Table) {
        table.gain_round_points(std::mem::take(&mut me.count));
    }
}

#[test]
fn carries_the_surplus_over() {
    let mut bench = Bench::with(RainBarrel {}).aiming_for(4);
    bench.play("stone");
    bench.win_round();
    bench.next_round();
    // 10 - 4.
    assert_eq!(bench.round().score, 6);
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    assert!(bench.is_silent());
}
