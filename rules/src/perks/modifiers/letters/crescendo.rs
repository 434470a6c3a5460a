use crate::perk::prelude::*;

perk!(Crescendo { points: u64 });

impl Perk for Crescendo {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        play.add(self.points * index as u64);
    }
}

#[test]
fn pays_more_for_each_later_letter() {
    let mut bench = Bench::with(Crescendo { points: 1 });
    // 5 and 5 for the length, and 0 + 1 + 2 + 3 + 4.
    assert_eq!(bench.play("stone"), 20);
    assert_eq!(bench.play("a"), 1);
    assert!(bench.is_silent());
}
