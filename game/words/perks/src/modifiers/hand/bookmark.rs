use crate::perk::prelude::*;

perk!(Bookmark { factor: Factor });

impl Perk for Bookmark {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let best = play.hand().iter().map(|&tile| play.points(tile)).max();
        play.add(self.factor.apply(best.unwrap_or(0)));
    }
}

#[test]
fn a_tile_that_is_held_back_scores() {
    let mut bench = Bench::with(Bookmark {
        factor: Factor::of(3.0),
    })
    .holding("aqk");
    // 5 + 10 × 3.
    assert_eq!(bench.play("cat"), 35);
    bench = bench.holding("a?");
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
