use crate::perk::prelude::*;

perk!(Caboose { points: u64 });

impl Perk for Caboose {
    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.add(self.points * me.slot() as u64);
    }
}

#[test]
fn pays_for_its_place_in_the_order() {
    let mut bench = Bench::with(Caboose { points: 8 });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    let mut bench = Bench::with(Adds(0)).and(Adds(0)).and(Caboose { points: 8 });
    // 3 + 1 + 1, and 2 × 8.
    assert_eq!(bench.play("cat"), 21);
}
