use crate::perk::prelude::*;

perk!(FirstBlood { factor: Factor });

impl Perk for FirstBlood {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.enemy_health >= 1.0 {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_an_unhurt_enemy_is_hit_harder() {
    let mut bench = Bench::with(FirstBlood {
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.enemy_health = 1.0).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
