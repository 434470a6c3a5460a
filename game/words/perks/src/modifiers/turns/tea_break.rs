use crate::perk::prelude::*;

perk!(TeaBreak { price: u64 });

impl Perk for TeaBreak {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let round = play.round();
        let is_short = round.score + play.score() < round.target;
        if round.plays == 0 && is_short && play.pay(self.price) {
            play.gain_plays(1);
        }
    }
}

#[test]
fn buys_a_play_while_there_are_coins_to_pay() {
    let mut bench = Bench::with(TeaBreak { price: 2 }).rich(3);
    for _ in 0..4 {
        bench.play("cat");
    }
    // 0 + 1 plays, 3 - 2 coins.
    assert_eq!((bench.round().plays, bench.coins()), (1, 1));
    bench.play("cat");
    assert!(bench.is_silent());
}

#[test]
fn is_not_needed_when_the_last_word_is_enough() {
    let mut bench = Bench::with(TeaBreak { price: 2 }).rich(3).aiming_for(20);
    for _ in 0..4 {
        bench.play("cat");
        assert!(bench.is_silent());
    }
}
