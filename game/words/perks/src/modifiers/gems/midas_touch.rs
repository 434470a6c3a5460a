use crate::perk::prelude::*;

perk!(MidasTouch { length: u64 });

impl Perk for MidasTouch {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let plain = play.word.tiles().iter().find(|tile| tile.special.is_none());
        if let Some(&tile) = plain
            && play.word.length() >= self.length
        {
            play.change_tile(tile, |tile| tile.special = Some(Special::Gold));
        }
    }
}

#[test]
fn gilds_the_first_plain_tile_of_a_long_word() {
    let mut bench = Bench::with(MidasTouch { length: 5 });
    bench.play("s+tone");
    // The S is emerald, so it is the T.
    assert!(bench.spent()[1].is(Special::Gold));
    assert_eq!(
        bench.tiles().filter(|tile| tile.is(Special::Gold)).count(),
        1
    );
    bench.play("cats");
    assert!(bench.is_silent());
}
