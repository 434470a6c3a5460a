use crate::perk::prelude::*;

perk!(GiantSlayer { factor: Factor });

impl Perk for GiantSlayer {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.is_on_a_boss {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_a_boss_is_hit_harder() {
    let mut bench = Bench::with(GiantSlayer {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.is_on_a_boss = true).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
