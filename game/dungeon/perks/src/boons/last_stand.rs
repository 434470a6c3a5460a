use crate::perk::prelude::*;

perk!(LastStand {
    hearts: u64,
    factor: Factor
});

impl Perk for LastStand {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if u64::from(cut.hero.hearts()) <= self.hearts {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_a_wounded_hero_hits_harder() {
    let mut bench = Bench::with(LastStand {
        hearts: 2,
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.hero.lose(3)).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
