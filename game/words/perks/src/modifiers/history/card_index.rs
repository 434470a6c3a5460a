use crate::perk::prelude::*;

perk!(CardIndex { points: u64 });

impl Perk for CardIndex {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let earlier = play
            .history()
            .iter()
            .rev()
            .map(|played| played.word.as_str());
        let words = std::iter::once(play.word.text()).chain(earlier.clone());
        let streak = words
            .zip(earlier)
            .take_while(|(word, before)| word > before)
            .count();
        play.add(self.points * streak as u64);
    }
}

#[test]
fn pays_for_a_streak_in_dictionary_order() {
    let mut bench = Bench::with(CardIndex { points: 10 });
    assert_eq!(bench.play("act"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("cat"), 15);
    // 2 + 1 + 2, and 10 each for CAT and DOG.
    assert_eq!(bench.play("dog"), 25);
    assert_eq!(bench.play("bed"), 6);
    assert!(bench.is_silent());
}
