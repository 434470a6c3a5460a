use crate::perk::prelude::*;

perk!(NoTwoAlike { points: u64 });

impl Perk for NoTwoAlike {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let length = play.word.length();
        if play
            .word
            .letters()
            .all(|letter| play.word.copies(letter) == 1)
        {
            play.add(self.points * length);
        }
    }
}

#[test]
fn pays_for_a_word_of_different_letters() {
    let mut bench = Bench::with(NoTwoAlike { points: 2 });
    // 5 and 5 for the length, and 5 × 2.
    assert_eq!(bench.play("stone"), 20);
    assert_eq!(bench.play("dad"), 5);
    assert!(bench.is_silent());
}
