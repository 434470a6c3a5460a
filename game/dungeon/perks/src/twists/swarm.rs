use crate::perk::prelude::*;

perk!(Swarm {
    crowd: Factor,
    health: Factor
});

impl Perk for Swarm {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.crowd, self.crowd);
        party.scale(|it| &mut it.enemy_health, self.health);
    }
}

#[test]
fn it_changes_numbers_and_health() {
    let mut bench = Bench::with(Swarm {
        crowd: Factor::of(2.0),
        health: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.crowd, 2.0);
    assert_eq!(knacks.enemy_health, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
