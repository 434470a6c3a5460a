use crate::perk::prelude::*;

perk!(PocketEdition {
    points: u64,
    length: u64
});

impl Perk for PocketEdition {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.length() <= self.length {
            play.add(self.points);
        }
    }
}

#[test]
fn adds_to_a_short_word() {
    let mut bench = Bench::with(PocketEdition {
        points: 25,
        length: 4,
    });
    // Four letters of 1, 2 for the length, and 25.
    assert_eq!(bench.play("tree"), 31);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
