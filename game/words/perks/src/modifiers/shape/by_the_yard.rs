use crate::perk::prelude::*;

perk!(ByTheYard {
    points: u64,
    length: u64
});

impl Perk for ByTheYard {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(self.points * play.word.length().saturating_sub(self.length));
    }
}

#[test]
fn pays_for_the_letters_after_the_first_few() {
    let mut bench = Bench::with(ByTheYard {
        points: 5,
        length: 3,
    });
    // 5 and 5 for the length, and 5 each for N and E.
    assert_eq!(bench.play("stone"), 20);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
