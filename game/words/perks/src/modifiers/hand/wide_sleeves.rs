use crate::perk::prelude::*;

perk!(WideSleeves { tiles: u64 });

impl Perk for WideSleeves {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.hand_size += self.tiles;
    }
}

#[test]
fn the_hand_is_filled_further() {
    let mut bench = Bench::with(WideSleeves { tiles: 3 });
    bench.spell("cat").unwrap();
    // 12 + 3.
    assert_eq!(bench.hand().len(), 15);
    assert!(bench.is_silent());
}
