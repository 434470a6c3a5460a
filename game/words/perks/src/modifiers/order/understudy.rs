use crate::perk::prelude::*;

perk!(Understudy { factor: Factor });

impl Perk for Understudy {
    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        if me.slot() > 0 && !play.has_fired(me.slot() - 1) {
            play.times(self.factor);
        }
    }
}

#[test]
fn steps_in_for_a_silent_neighbour() {
    let mut bench = Bench::with(Understudy {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    let after = |points| {
        Bench::with(Adds(points)).and(Understudy {
            factor: Factor::of(2.0),
        })
    };
    // 3 + 1 + 1, times 2.
    assert_eq!(after(0).play("cat"), 10);
    assert_eq!(after(1).play("cat"), 6);
}
