use crate::perk::prelude::*;

perk!(Underdog {
    points: u64,
    most: u64
});

impl Perk for Underdog {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let tile = play.tile(index);
        if !tile.is_vowel() && play.points(tile) <= self.most {
            play.add(self.points);
        }
    }
}

#[test]
fn pays_for_cheap_consonants() {
    let mut bench = Bench::with(Underdog { points: 5, most: 1 });
    // 1 + 1 + 1, and 5 each for S and T.
    assert_eq!(bench.play("sit"), 13);
    assert_eq!(bench.play("bed"), 6);
    assert!(bench.is_silent());
}
