use crate::perk::prelude::*;

perk!(StormKite { factor: Factor });

impl Perk for StormKite {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if matches!(play.round().kind, RoundKind::Twist(_)) {
            play.times(self.factor);
        }
    }
}

#[test]
fn flies_in_a_twist() {
    let mut bench = Bench::with(StormKite {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench = bench.in_round(3, RoundKind::Twist(Twist::FlatLetters));
    // 1 + 1 + 1, times 2.
    assert_eq!(bench.play("cat"), 6);
}
