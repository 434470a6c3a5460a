use crate::perk::prelude::*;

perk!(TongueTwister { points: u64 });

impl Perk for TongueTwister {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let clashes = play
            .word
            .pairs()
            .filter(|(letter, next)| !letter.is_vowel() && !next.is_vowel());
        play.add(self.points * clashes.count() as u64);
    }
}

#[test]
fn pays_for_consonants_in_a_row() {
    let mut bench = Bench::with(TongueTwister { points: 8 });
    // 6 and 10 for the length, and 8 each for ST and TR.
    assert_eq!(bench.play("street"), 32);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
