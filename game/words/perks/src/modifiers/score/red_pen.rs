use crate::perk::prelude::*;

perk!(RedPen {
    points: u64,
    factor: Factor
});

impl Perk for RedPen {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.score() > self.points {
            play.subtract(self.points);
            play.times(self.factor);
        }
    }
}

#[test]
fn cuts_and_then_multiplies() {
    let mut bench = Bench::with(RedPen {
        points: 10,
        factor: Factor::of(2.5),
    });
    // 24 - 10, times 2.5.
    assert_eq!(bench.play("quiz"), 35);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
