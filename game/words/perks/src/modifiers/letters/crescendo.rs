use crate::perk::prelude::*;

perk!(Crescendo { times: u64 });

impl Perk for Crescendo {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let points = play.points(play.tile(index));
        play.add(points * self.times * index as u64);
    }
}

#[test]
fn a_letter_is_worth_more_the_later_it_comes() {
    let mut bench = Bench::with(Crescendo { times: 2 });
    // 1 + 1 + 8, with 2 for the I and 2 × 2 × 8 for the X.
    assert_eq!(bench.play("six"), 44);
    // The X adds nothing from the front.
    assert_eq!(bench.play("xis"), 16);
    assert_eq!(bench.play("x"), 8);
    assert!(bench.is_silent());
}
