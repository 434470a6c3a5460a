use crate::perk::prelude::*;

perk!(Bonfire { step: Factor });

impl Perk for Bonfire {
    fn modifier_sold(&self, me: &mut Me, _: &mut Table) {
        me.grow(1);
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.times(self.step.for_each(me.count));
    }
}

#[test]
fn feeds_on_sold_modifiers() {
    let mut bench = Bench::with(Bonfire {
        step: Factor::of(0.5),
    })
    .and(Bonfire {
        step: Factor::of(0.5),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench.win_round();
    bench.make(Move::Sell(1)).unwrap();
    bench.next_round();
    // 10 × (1 + 0.5).
    assert_eq!(bench.play("stone"), 15);
}
