use crate::perk::prelude::*;

perk!(StepUp { points: u64 });

impl Perk for StepUp {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if index > 0 && play.points(play.tile(index)) > play.points(play.tile(index - 1)) {
            play.add(self.points);
        }
    }
}

#[test]
fn pays_for_a_dearer_letter() {
    let mut bench = Bench::with(StepUp { points: 8 });
    // 3 + 1 + 2, and 8 for D after E.
    assert_eq!(bench.play("bed"), 14);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
