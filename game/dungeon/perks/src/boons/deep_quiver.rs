use crate::perk::prelude::*;

perk!(DeepQuiver { bolts: u64 });

impl Perk for DeepQuiver {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.add_bolts(self.bolts);
    }
}

#[test]
fn the_crossbow_holds_more() {
    let mut bench = Bench::with(DeepQuiver { bolts: 2 });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.bolts, 2);
    assert!(bench.on(Trigger::Won).is_silent());
}
