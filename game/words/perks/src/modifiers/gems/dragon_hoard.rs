use crate::perk::prelude::*;

perk!(DragonHoard { points: u64 });

impl Perk for DragonHoard {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let gold = play.tiles().filter(|tile| tile.is(Special::Gold)).count();
        play.add(self.points * gold as u64);
    }
}

#[test]
fn gold_counts_wherever_it_is() {
    let mut bench = Bench::with(DragonHoard { points: 5 });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench = bench.holding("a$b$c");
    // 5 + 3 × 5.
    assert_eq!(bench.play("c$at"), 20);
}
