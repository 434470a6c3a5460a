use crate::perk::prelude::*;

perk!(Duet { points: u64 });

impl Perk for Duet {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let is_vowel = |index| {
            play.word
                .tiles()
                .get(index)
                .is_some_and(|tile: &Tile| tile.is_vowel())
        };
        if is_vowel(index) && (is_vowel(index + 1) || index.checked_sub(1).is_some_and(is_vowel)) {
            play.add(self.points);
            play.again(index);
        }
    }
}

#[test]
fn repeats_vowels_that_touch() {
    let mut bench = Bench::with(Duet { points: 4 });
    // 10 for Z, and each O scores 1 + 4 twice.
    assert_eq!(bench.play("zoo"), 30);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
