use crate::perk::prelude::*;

perk!(DiceCup { sides: u64 });

impl Perk for DiceCup {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if self.sides > 0 && !play.tile(index).is_vowel() {
            let roll = play.roll(self.sides) + 1;
            play.add(roll);
        }
    }
}

#[test]
fn adds_a_roll_for_each_consonant() {
    let mut bench = Bench::with(DiceCup { sides: 6 });
    let scores: std::collections::BTreeSet<_> = (0..60).map(|_| bench.play("at")).collect();
    // 1 + 1, and 1 to 6 for T.
    assert_eq!(scores, (3..=8).collect());
    assert_eq!(bench.play("eau"), 3);
    assert!(bench.is_silent());
}
