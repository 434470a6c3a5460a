use crate::perk::prelude::*;

perk!(DropCap { repeats: u64 });

impl Perk for DropCap {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if index == 0 && !play.tile(index).is_vowel() {
            for _ in 0..self.repeats.min(Rules::MOST_TILES) {
                play.again(index);
            }
        }
    }
}

#[test]
fn repeats_a_first_consonant() {
    let mut bench = Bench::with(DropCap { repeats: 3 });
    // 4 × 3 for C, and 1 + 1.
    assert_eq!(bench.play("cat"), 14);
    assert_eq!(bench.play("act"), 5);
    assert!(bench.is_silent());
}
