use crate::perk::prelude::*;

perk!(Signature {});

impl Perk for Signature {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let last = play.word.last().letter;
        if !last.is_vowel() {
            play.add(last.index() as u64 + 1);
        }
    }
}

#[test]
fn adds_the_place_of_a_last_consonant() {
    let mut bench = Bench::with(Signature {});
    // 3 + 1 + 1, and T is the 20th.
    assert_eq!(bench.play("cat"), 25);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
