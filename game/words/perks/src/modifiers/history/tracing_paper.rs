use crate::perk::prelude::*;

perk!(TracingPaper { factor: Factor });

impl Perk for TracingPaper {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let previous = play.previous().map_or("", |played| &played.word);
        let traced = previous
            .chars()
            .zip(play.word.text().chars())
            .filter(|(old, new)| old == new);
        for _ in 0..traced.count() {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_for_each_letter_in_its_old_place() {
    let mut bench = Bench::with(TracingPaper {
        factor: Factor::of(1.5),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 4 + 1 + 1, times 1.5 for A is 9, times 1.5 for T.
    assert_eq!(bench.play("hat"), 13);
    assert_eq!(bench.play("ate"), 3);
    assert!(bench.is_silent());
}
