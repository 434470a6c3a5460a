use crate::perk::prelude::*;

perk!(Knapsack {
    points: u64,
    tiles: u64
});

impl Perk for Knapsack {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let missing = self.tiles.saturating_sub(play.tiles().count() as u64);
        play.add(self.points * missing);
    }
}

#[test]
fn a_thin_bag_scores() {
    let mut bench = Bench::with(Knapsack {
        points: 4,
        tiles: 80,
    })
    .holding("a");
    // 66 in the bag, 1 in hand and 3 in the word: 5 + (80 - 70) × 4.
    assert_eq!(bench.play("cat"), 45);
    bench = bench.holding("abcdefgh");
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
