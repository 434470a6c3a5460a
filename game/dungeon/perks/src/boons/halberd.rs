use crate::perk::prelude::*;

perk!(Halberd { factor: Factor });

impl Perk for Halberd {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.reach, self.factor);
    }
}

#[test]
fn the_sword_reaches_further() {
    let mut bench = Bench::with(Halberd {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.reach, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
