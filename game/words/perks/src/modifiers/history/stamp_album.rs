use crate::perk::prelude::*;

perk!(StampAlbum { points: u64 });

impl Perk for StampAlbum {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let is_collected = |letter: &Letter| {
            play.history()
                .iter()
                .any(|played| played.word.starts_with(letter.char()))
        };
        let stamps = Letter::all().filter(is_collected).count() as u64;
        play.add(self.points * stamps);
    }
}

#[test]
fn pays_for_each_initial_of_the_run() {
    let mut bench = Bench::with(StampAlbum { points: 2 });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("cot"), 7);
    assert_eq!(bench.play("dog"), 7);
    // 3 + 1 + 2, and 2 each for C and D.
    assert_eq!(bench.play("bed"), 10);
}
