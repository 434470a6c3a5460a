use crate::perk::prelude::*;

perk!(ElbowRoom {
    step: Factor,
    crowd: u64
});

impl Perk for ElbowRoom {
    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.times(
            self.step
                .for_each(self.crowd.saturating_sub(me.slots_filled() as u64)),
        );
    }
}

#[test]
fn multiplies_by_the_room_that_is_left() {
    let mut bench = Bench::with(ElbowRoom {
        step: Factor::of(0.5),
        crowd: 3,
    });
    // 3 + 1 + 1, times 1 + 2 × 0.5.
    assert_eq!(bench.play("cat"), 10);
    let mut bench = bench.and(Adds(0)).and(Adds(0));
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
