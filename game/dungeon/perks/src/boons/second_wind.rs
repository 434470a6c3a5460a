use crate::perk::prelude::*;

perk!(SecondWind { hearts: u64 });

impl Perk for SecondWind {
    fn threatened(&self, harm: Harm, me: &mut Me, party: &mut Party) {
        if harm.is_knockdown {
            party.spare();
            party.cause(Deed::Heal, self.hearts);
            me.use_up();
        }
    }
}

#[test]
fn it_turns_one_knockdown_into_hearts() {
    let mut bench = Bench::with(SecondWind { hearts: 2 });
    assert!(bench.on(Trigger::Threatened(BLOW)).is_silent());
    let last = Trigger::Threatened(Harm {
        is_knockdown: true,
        ..BLOW
    });
    let saved = bench.on(last);
    assert_eq!(
        (saved.is_spared(), saved.deeds),
        (true, vec![Deed::Heal(2)])
    );
    assert!(bench.on(last).is_silent());
}
