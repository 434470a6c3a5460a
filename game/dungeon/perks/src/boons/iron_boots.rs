use crate::perk::prelude::*;

perk!(IronBoots {});

impl Perk for IronBoots {
    fn threatened(&self, harm: Harm, _: &mut Me, party: &mut Party) {
        if harm.source == Source::Trap {
            party.spare();
        }
    }
}

#[test]
fn only_traps_are_harmless() {
    let mut bench = Bench::with(IronBoots {});
    let trap = Harm {
        source: Source::Trap,
        ..BLOW
    };
    assert_eq!(bench.on(Trigger::Threatened(trap)).fired.len(), 1);
    assert!(bench.on(Trigger::Threatened(trap)).is_spared());
    assert!(bench.on(Trigger::Threatened(BLOW)).is_silent());
}
