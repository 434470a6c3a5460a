use crate::perk::prelude::*;

perk!(SlowSand { factor: Factor });

impl Perk for SlowSand {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.wind_up, self.factor);
    }
}

#[test]
fn attacks_are_announced_for_longer() {
    let mut bench = Bench::with(SlowSand {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.wind_up, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
