use crate::perk::prelude::*;
use std::collections::BTreeSet;

perk!(PickAndMix {
    factor: Factor,
    values: u64
});

impl Perk for PickAndMix {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let values: BTreeSet<_> = play
            .word
            .tiles()
            .iter()
            .map(|&tile| play.points(tile))
            .collect();
        if values.len() as u64 >= self.values {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_of_many_values() {
    let mut bench = Bench::with(PickAndMix {
        factor: Factor::of(2.5),
        values: 4,
    });
    // 3 + 4 + 1 + 1 + 2 and 5 for the length, times 2.5.
    assert_eq!(bench.play("child"), 40);
    assert_eq!(bench.play("chin"), 11);
    assert!(bench.is_silent());
}
