use crate::perk::prelude::*;

perk!(Tightrope { factor: Factor });

impl Perk for Tightrope {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.lives() == 1 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_on_the_last_life() {
    let mut bench = Bench::with(Tightrope {
        factor: Factor::of(3.0),
    })
    .living(2);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench = bench.living(1);
    // 5 × 3.
    assert_eq!(bench.play("cat"), 15);
}
