use crate::perk::prelude::*;

perk!(RoleModel {});

impl Perk for RoleModel {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        let best = play
            .word
            .tiles()
            .iter()
            .map(|&tile| play.points(tile))
            .max();
        play.add(best.unwrap_or(0) - play.points(play.tile(index)));
    }
}

#[test]
fn raises_each_letter_to_the_best() {
    let mut bench = Bench::with(RoleModel {});
    // 3 × 8.
    assert_eq!(bench.play("six"), 24);
    assert_eq!(bench.play("sit"), 3);
    assert!(bench.is_silent());
}
