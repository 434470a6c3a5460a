use crate::perk::prelude::*;

perk!(VampireFang {
    kills: u64,
    hearts: u64
});

impl Perk for VampireFang {
    fn felled(&self, me: &mut Me, party: &mut Party) {
        me.grow(1);
        if me.count >= self.kills {
            me.count = 0;
            party.cause(Deed::Heal, self.hearts);
        }
    }
}

#[test]
fn it_heals_after_so_many_kills() {
    let mut bench = Bench::with(VampireFang {
        kills: 2,
        hearts: 2,
    });
    assert_eq!(bench.on(Trigger::Felled).deeds, []);
    assert_eq!(bench.on(Trigger::Felled).deeds, [Deed::Heal(2)]);
    assert_eq!(bench.on(Trigger::Felled).deeds, []);
    assert!(bench.on(Trigger::Won).is_silent());
}
