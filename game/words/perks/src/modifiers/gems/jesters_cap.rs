use crate::perk::prelude::*;

perk!(JestersCap { points: u64 });

impl Perk for JestersCap {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.wilds_score = true;
    }

    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if play.tile(index).is(Special::Wild) {
            play.add(self.points);
        }
    }
}

#[test]
fn a_wild_tile_is_no_longer_blank() {
    let mut bench = Bench::with(JestersCap { points: 5 });
    // 10 + 5 + 1 + 1.
    assert_eq!(bench.play("z?oo"), 17);
    assert_eq!(bench.play("zoo"), 12);
    assert!(bench.is_silent());
}
