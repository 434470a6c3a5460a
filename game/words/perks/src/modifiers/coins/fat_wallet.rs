use crate::perk::prelude::*;

perk!(FatWallet { points: u64 });

impl Perk for FatWallet {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(self.points * play.coins());
    }
}

#[test]
fn counts_coins_that_the_word_has_just_earned() {
    let mut bench = Bench::with(FatWallet { points: 2 }).rich(0);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench = bench.rich(6);
    // 5 + (6 + 1) × 2.
    assert_eq!(bench.play("c$at"), 19);
}
