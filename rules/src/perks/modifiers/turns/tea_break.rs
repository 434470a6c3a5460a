use crate::perk::prelude::*;

perk!(TeaBreak { refreshes: u64 });

impl Perk for TeaBreak {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let round = play.round();
        let is_short = round.score + play.score() < round.target;
        if round.plays == 0 && is_short && round.refreshes >= self.refreshes {
            play.lose_refreshes(self.refreshes);
            play.gain_plays(1);
        }
    }
}

#[test]
fn buys_a_play_while_there_are_refreshes_to_pay() {
    let mut bench = Bench::with(TeaBreak { refreshes: 2 });
    for _ in 0..4 {
        bench.play("cat");
    }
    // 0 + 1 plays, 3 - 2 refreshes.
    assert_eq!((bench.round().plays, bench.round().refreshes), (1, 1));
    bench.play("cat");
    assert!(bench.is_silent());
}

#[test]
fn is_not_needed_when_the_last_word_is_enough() {
    let mut bench = Bench::with(TeaBreak { refreshes: 2 }).aiming_for(20);
    for _ in 0..4 {
        bench.play("cat");
        assert!(bench.is_silent());
    }
}
