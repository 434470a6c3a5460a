use crate::perk::prelude::*;

perk!(Frenzy {
    enemies: Factor,
    heroes: Factor
});

impl Perk for Frenzy {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.fury, self.enemies);
        party.scale(|it| &mut it.haste, self.heroes);
        party.scale(|it| &mut it.reload, self.heroes);
    }
}

#[test]
fn both_sides_attack_faster() {
    let mut bench = Bench::with(Frenzy {
        enemies: Factor::of(2.0),
        heroes: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.fury, 2.0);
    assert_eq!(knacks.haste, 2.0);
    assert_eq!(knacks.reload, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
