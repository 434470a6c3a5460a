use crate::perk::prelude::*;

perk!(Champions {
    health: Factor,
    crowd: Factor,
    luck: Factor
});

impl Perk for Champions {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.crowd, self.crowd);
        party.scale(|it| &mut it.enemy_health, self.health);
        party.scale(|it| &mut it.luck, self.luck);
    }
}

#[test]
fn it_changes_numbers_health_and_drops() {
    let mut bench = Bench::with(Champions {
        health: Factor::of(2.0),
        crowd: Factor::of(2.0),
        luck: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.crowd, 2.0);
    assert_eq!(knacks.enemy_health, 2.0);
    assert_eq!(knacks.luck, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
