use crate::perk::prelude::*;

perk!(Headsman {
    factor: Factor,
    percent: u64
});

impl Perk for Headsman {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.enemy_health * 100.0 <= self.percent as f32 {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_a_weak_enemy_is_hit_harder() {
    let mut bench = Bench::with(Headsman {
        factor: Factor::of(2.0),
        percent: 2,
    });
    assert_eq!(bench.hit(|it| it.enemy_health = 0.01).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
