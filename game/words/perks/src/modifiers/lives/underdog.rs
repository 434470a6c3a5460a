use crate::perk::prelude::*;

perk!(Underdog {
    factor: Factor,
    rounds: u64
});

impl Perk for Underdog {
    fn life_lost(&self, me: &mut Me, _: &mut Table) {
        me.count = self.rounds;
    }

    fn round_won(&self, me: &mut Me, _: &mut Table) {
        me.count = me.count.saturating_sub(1);
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        if me.count > 0 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_from_a_miss_until_enough_wins() {
    let mut bench = Bench::with(Underdog {
        factor: Factor::of(2.5),
        rounds: 1,
    });
    bench.end_round();
    bench.next_round();
    // 3 + 1 + 1, times 2.5.
    assert_eq!(bench.play("cat"), 12);
    bench.win_round();
    bench.next_round();
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
