use crate::perk::prelude::*;

perk!(BakersDozen { multiple: u64 });

impl Perk for BakersDozen {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.set(play.score().next_multiple_of(self.multiple.max(1)));
    }
}

#[test]
fn rounds_up() {
    let mut bench = Bench::with(BakersDozen { multiple: 10 });
    // 22 and 2 for the length, up to 30.
    assert_eq!(bench.play("quiz"), 30);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
