use crate::perk::prelude::*;

perk!(Tailwind {
    pace: Factor,
    wind_up: Factor
});

impl Perk for Tailwind {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.pace, self.pace);
        party.scale(|it| &mut it.wind_up, self.wind_up);
    }
}

#[test]
fn heroes_and_warnings_change_pace() {
    let mut bench = Bench::with(Tailwind {
        pace: Factor::of(2.0),
        wind_up: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.pace, 2.0);
    assert_eq!(knacks.wind_up, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
