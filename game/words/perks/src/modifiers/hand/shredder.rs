use crate::perk::prelude::*;

perk!(Shredder {
    length: u64,
    coins: u64
});

impl Perk for Shredder {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let first = play.word.first();
        if play.word.length() <= self.length && play.destroy_tile(first) {
            play.gain_coins(self.coins);
        }
    }
}

#[test]
fn a_short_word_pays_for_its_first_tile() {
    let mut bench = Bench::with(Shredder {
        length: 3,
        coins: 2,
    })
    .rich(1);
    bench.play("cat");
    // 1 + 2 coins, and only the A and the T are left.
    assert_eq!((bench.coins(), bench.spent().len()), (3, 2));
    bench.play("cats");
    assert!(bench.is_silent());
}
