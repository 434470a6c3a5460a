use crate::perk::prelude::*;

perk!(CompostHeap { points: u64 });

impl Perk for CompostHeap {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let is_earlier = |tile: &&Tile| play.word.count(|own| own.id == tile.id) == 0;
        let spent = play.spent().iter().filter(is_earlier).count();
        play.add(self.points * spent as u64);
    }
}

#[test]
fn grows_with_the_tiles_that_the_round_has_used() {
    let mut bench = Bench::with(CompostHeap { points: 2 });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench.refresh("do");
    // 5 + (3 + 2) × 2.
    assert_eq!(bench.play("dog"), 15);
}
