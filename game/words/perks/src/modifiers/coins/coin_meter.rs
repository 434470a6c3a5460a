use crate::perk::prelude::*;

perk!(CoinMeter {
    factor: Factor,
    price: u64
});

impl Perk for CoinMeter {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.pay(self.price) {
            play.times(self.factor);
        }
    }
}

#[test]
fn runs_until_the_coins_do() {
    let mut bench = Bench::with(CoinMeter {
        factor: Factor::of(2.0),
        price: 2,
    })
    .rich(3);
    // 5 × 2, for 2 of the 3 coins.
    assert_eq!(bench.play("cat"), 10);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.coins(), 1);
}
