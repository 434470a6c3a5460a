use crate::perk::prelude::*;

perk!(HeavyType {
    factor: Factor,
    least: u64
});

impl Perk for HeavyType {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        for &tile in play.word.tiles() {
            if play.points(tile) >= self.least {
                play.times(self.factor);
            }
        }
    }
}

#[test]
fn multiplies_for_each_dear_letter() {
    let mut bench = Bench::with(HeavyType {
        factor: Factor::of(1.5),
        least: 4,
    });
    // 22 and 2 for the length, times 1.5 for Q and 1.5 for Z.
    assert_eq!(bench.play("quiz"), 54);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
