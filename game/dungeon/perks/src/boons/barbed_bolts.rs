use crate::perk::prelude::*;

perk!(BarbedBolts { factor: Factor });

impl Perk for BarbedBolts {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.arm == Arm::Crossbow {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_bolts_hit_harder() {
    let mut bench = Bench::with(BarbedBolts {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.arm = Arm::Crossbow).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
