use crate::perk::prelude::*;

perk!(OddSock { factor: Factor });

impl Perk for OddSock {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.score() % 2 == 1 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_an_odd_score() {
    let mut bench = Bench::with(OddSock {
        factor: Factor::of(1.6),
    });
    // 3 + 1 + 1, times 1.6.
    assert_eq!(bench.play("cat"), 8);
    assert_eq!(bench.play("bed"), 6);
    assert!(bench.is_silent());
}
