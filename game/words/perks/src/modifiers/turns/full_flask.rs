use crate::perk::prelude::*;

perk!(FullFlask { points: u64 });

impl Perk for FullFlask {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(self.points * play.round().refreshes);
    }
}

#[test]
fn unused_refreshes_score() {
    let mut bench = Bench::with(FullFlask { points: 5 });
    // 5 + 3 × 5.
    assert_eq!(bench.play("cat"), 20);
    bench.game.table.lose_refreshes(3);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
