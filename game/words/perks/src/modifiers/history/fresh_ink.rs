use crate::perk::prelude::*;

perk!(FreshInk { points: u64 });

impl Perk for FreshInk {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let letter = play.tile(index).letter.char();
        if !play
            .round_words()
            .iter()
            .any(|played| played.word.contains(letter))
        {
            play.add(self.points);
        }
    }
}

#[test]
fn pays_for_letters_new_to_the_round() {
    let mut bench = Bench::with(FreshInk { points: 3 });
    assert_eq!(bench.play("cat"), 14);
    // 1 + 1 + 1, and 3 each for S and I.
    assert_eq!(bench.play("sit"), 9);
    assert_eq!(bench.play("act"), 5);
    assert!(bench.is_silent());
}
