use crate::perk::prelude::*;

perk!(Windlass { factor: Factor });

impl Perk for Windlass {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.reload, self.factor);
    }
}

#[test]
fn weapons_refill_faster() {
    let mut bench = Bench::with(Windlass {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.reload, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
