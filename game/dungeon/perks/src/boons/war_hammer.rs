use crate::perk::prelude::*;

perk!(WarHammer { factor: Factor });

impl Perk for WarHammer {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.is_finisher {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_the_last_charge_hits_harder() {
    let mut bench = Bench::with(WarHammer {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.is_finisher = true).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
