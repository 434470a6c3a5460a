use crate::perk::prelude::*;

perk!(Famine { hearts: u64 });

impl Perk for Famine {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.luck, Factor::of(0.0));
    }

    fn won(&self, _: &mut Me, party: &mut Party) {
        party.cause(Deed::Heal, self.hearts);
    }
}

#[test]
fn hearts_come_from_rooms_and_not_from_enemies() {
    let mut bench = Bench::with(Famine { hearts: 2 });
    assert_eq!(bench.on(Trigger::Shape).knacks().luck, 0.0);
    assert_eq!(bench.on(Trigger::Won).deeds, [Deed::Heal(2)]);
    assert!(bench.on(Trigger::Felled).is_silent());
}
