use crate::perk::prelude::*;

perk!(GreenThumb { points: u64 });

impl Perk for GreenThumb {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let tile = play.tile(index);
        if tile.is(Special::Emerald) {
            play.change_tile(tile, |tile| tile.raise(self.points));
        }
    }
}

#[test]
fn an_emerald_is_worth_more_the_next_time() {
    let mut bench = Bench::with(GreenThumb { points: 2 });
    bench.play("c+at");
    // 3 + 2.
    assert_eq!(bench.rules().points(bench.spent()[0]), 5);
    bench.play("c$at");
    assert!(bench.is_silent());
}
