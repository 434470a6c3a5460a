use crate::perk::prelude::*;

perk!(TwinDaggers { factor: Factor });

impl Perk for TwinDaggers {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.haste, self.factor);
    }
}

#[test]
fn attacks_come_faster() {
    let mut bench = Bench::with(TwinDaggers {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.haste, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
