use crate::perk::prelude::*;

perk!(BrambleMail { damage: u64 });

impl Perk for BrambleMail {
    fn hurt(&self, _: &mut Me, party: &mut Party) {
        party.cause(Deed::Quake, self.damage);
    }
}

#[test]
fn a_wound_is_paid_back() {
    let mut bench = Bench::with(BrambleMail { damage: 2 });
    assert_eq!(bench.on(Trigger::Hurt).deeds, [Deed::Quake(2)]);
    assert!(bench.on(Trigger::Felled).is_silent());
}
