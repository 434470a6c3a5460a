use crate::perk::prelude::*;

perk!(BeggingBowl {
    factor: Factor,
    coins: u64
});

impl Perk for BeggingBowl {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.coins() <= self.coins {
            play.times(self.factor);
        }
    }
}

#[test]
fn rewards_an_empty_purse() {
    let mut bench = Bench::with(BeggingBowl {
        factor: Factor::of(2.0),
        coins: 3,
    })
    .rich(3);
    // 5 × 2.
    assert_eq!(bench.play("cat"), 10);
    bench = bench.rich(4);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
