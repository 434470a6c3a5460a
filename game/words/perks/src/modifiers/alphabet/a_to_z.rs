use crate::perk::prelude::*;

perk!(AToZ { points: u64 });

impl Perk for AToZ {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let (first, last) = (play.word.first().letter, play.word.last().letter);
        play.add(self.points * last.index().saturating_sub(first.index()) as u64);
    }
}

#[test]
fn pays_for_the_way_from_first_to_last() {
    let mut bench = Bench::with(AToZ { points: 1 });
    // 3 + 1 + 1, and 17 steps from C to T.
    assert_eq!(bench.play("cat"), 22);
    assert_eq!(bench.play("god"), 5);
    assert!(bench.is_silent());
}
