use crate::perk::prelude::*;

perk!(Loupe { step: Factor });

impl Perk for Loupe {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let is_there = |&kind: &Special| play.word.count(|tile| tile.is(kind)) > 0;
        let kinds = Special::ALL.into_iter().filter(is_there).count();
        play.times(self.step.for_each(kinds as u64));
    }
}

#[test]
fn counts_kinds_and_not_tiles() {
    let mut bench = Bench::with(Loupe {
        step: Factor::of(0.5),
    });
    // 3 + 1 + 1 × 4, times 1 + 2 × 0.5.
    assert_eq!(bench.play("c$a$t+"), 16);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
