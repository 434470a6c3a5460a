use crate::perk::prelude::*;

perk!(Boomerang { points: u64 });

impl Perk for Boomerang {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.returns_tiles = true;
    }

    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        for &tile in play.word.tiles() {
            play.change_tile(tile, |tile| tile.raise(self.points));
        }
    }
}

#[test]
fn played_tiles_return_a_little_better() {
    let mut bench = Bench::with(Boomerang { points: 1 });
    bench.play("cat");
    assert!(bench.spent().is_empty());
    // 1 each for C, A and T.
    assert_eq!(bench.bag().iter().map(|tile| tile.bonus).sum::<u32>(), 3);
    bench.refresh("dog");
    assert_eq!(bench.spent().len(), 3);
    assert!(bench.is_silent());
}
