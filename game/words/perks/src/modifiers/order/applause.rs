use crate::perk::prelude::*;

perk!(Applause { step: Factor });

impl Perk for Applause {
    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        let fired = (0..me.slots_filled())
            .filter(|&slot| play.has_fired(slot))
            .count();
        play.times(self.step.for_each(fired as u64));
    }
}

#[test]
fn multiplies_by_those_that_fired_before_it() {
    let mut bench = Bench::with(Applause {
        step: Factor::of(0.25),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    let mut bench = Bench::with(Adds(2))
        .and(Adds(0))
        .and(Adds(3))
        .and(Applause {
            step: Factor::of(0.25),
        });
    // 5 + 2 + 3, times 1 + 2 × 0.25.
    assert_eq!(bench.play("cat"), 15);
}
