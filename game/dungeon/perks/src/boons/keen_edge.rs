use crate::perk::prelude::*;

perk!(KeenEdge { factor: Factor });

impl Perk for KeenEdge {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.arm == Arm::Sword {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_the_sword_hits_harder() {
    let mut bench = Bench::with(KeenEdge {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|_| {}).force(), 2.0);
    assert!(bench.hit(|it| it.arm = Arm::Crossbow).is_silent());
}
