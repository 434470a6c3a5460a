use crate::perk::prelude::*;

perk!(ArcheryDay {
    bolts: Factor,
    sword: Factor
});

impl Perk for ArcheryDay {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        party.hit_harder(match cut.arm {
            Arm::Sword => self.sword,
            Arm::Crossbow => self.bolts,
        });
    }
}

#[test]
fn each_weapon_has_its_own_factor() {
    let mut bench = Bench::with(ArcheryDay {
        bolts: Factor::of(3.0),
        sword: Factor::ONE,
    });
    assert_eq!(bench.hit(|it| it.arm = Arm::Crossbow).force(), 3.0);
    assert!(bench.hit(|_| {}).is_silent());
}
