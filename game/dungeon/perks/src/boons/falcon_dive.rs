use crate::perk::prelude::*;

perk!(FalconDive { factor: Factor });

impl Perk for FalconDive {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.is_from_the_air {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_a_hit_from_the_air_is_harder() {
    let mut bench = Bench::with(FalconDive {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.is_from_the_air = true).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
