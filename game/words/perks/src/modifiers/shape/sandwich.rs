use crate::perk::prelude::*;

perk!(Sandwich { points: u64 });

impl Perk for Sandwich {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let threes = play.word.tiles().windows(3);
        let fillings = threes
            .filter(|three| three[0].letter == three[2].letter)
            .count();
        play.add(self.points * fillings as u64);
    }
}

#[test]
fn pays_for_each_letter_between_twins() {
    let mut bench = Bench::with(Sandwich { points: 25 });
    // 8 and 10 for the length, and 25 each for ANA, NAN and ANA.
    assert_eq!(bench.play("banana"), 93);
    assert_eq!(bench.play("tree"), 6);
    assert!(bench.is_silent());
}
