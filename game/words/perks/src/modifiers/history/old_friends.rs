use crate::perk::prelude::*;

perk!(OldFriends { points: u64 });

impl Perk for OldFriends {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let letter = play.tile(index).letter.char();
        if play
            .previous()
            .is_some_and(|played| played.word.contains(letter))
        {
            play.add(self.points);
            play.again(index);
        }
    }
}

#[test]
fn repeats_letters_of_the_previous_word() {
    let mut bench = Bench::with(OldFriends { points: 2 });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("dog"), 5);
    assert!(bench.is_silent());
    // 3 + 1, and D scores 2 + 2 twice.
    assert_eq!(bench.play("bed"), 12);
}
