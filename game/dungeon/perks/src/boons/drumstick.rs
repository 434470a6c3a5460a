use crate::perk::prelude::*;

perk!(Drumstick { hearts: u64 });

impl Perk for Drumstick {
    fn entered(&self, _: &mut Me, party: &mut Party) {
        party.cause(Deed::Heal, self.hearts);
    }
}

#[test]
fn a_new_room_heals() {
    let mut bench = Bench::with(Drumstick { hearts: 2 });
    assert_eq!(bench.on(Trigger::Entered).deeds, [Deed::Heal(2)]);
    assert!(bench.on(Trigger::Felled).is_silent());
}
