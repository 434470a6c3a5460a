use crate::perk::prelude::*;

perk!(ShiningHelm { factor: Factor });

impl Perk for ShiningHelm {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.hero.hearts() == cut.hero.most() {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_an_unhurt_hero_hits_harder() {
    let mut bench = Bench::with(ShiningHelm {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.hero.grow(0)).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
