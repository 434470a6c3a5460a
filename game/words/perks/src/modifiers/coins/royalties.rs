use crate::perk::prelude::*;

perk!(Royalties {
    coins: u64,
    share: Factor
});

impl Perk for Royalties {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.score() >= self.share.apply(play.round().target) {
            play.gain_coins(self.coins);
        }
    }
}

#[test]
fn a_big_word_earns_coins() {
    let mut bench = Bench::with(Royalties {
        coins: 2,
        share: Factor::of(0.5),
    })
    .rich(0)
    .aiming_for(20);
    bench.play("cat");
    assert!(bench.is_silent());
    // 5 for letters + 5 for length is half of 20.
    bench.play("stone");
    assert_eq!(bench.coins(), 2);
}
