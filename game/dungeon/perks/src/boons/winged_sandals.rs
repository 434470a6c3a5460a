use crate::perk::prelude::*;

perk!(WingedSandals { factor: Factor });

impl Perk for WingedSandals {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.pace, self.factor);
    }
}

#[test]
fn heroes_run_faster() {
    let mut bench = Bench::with(WingedSandals {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.pace, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
