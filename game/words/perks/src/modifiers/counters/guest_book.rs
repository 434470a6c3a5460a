use crate::perk::prelude::*;

perk!(GuestBook { step: Factor });

impl Perk for GuestBook {
    fn tile_added(&self, me: &mut Me, _: &mut Table, _: Tile) {
        me.grow(1);
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.times(self.step.for_each(me.count));
    }
}

#[test]
fn grows_with_each_new_tile() {
    let mut bench = Bench::with(GuestBook {
        step: Factor::of(0.1),
    });
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
    bench.add("abc");
    // 10 × (1 + 3 × 0.1).
    assert_eq!(bench.play("stone"), 13);
}
