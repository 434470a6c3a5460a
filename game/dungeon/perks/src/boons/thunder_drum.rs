use crate::perk::prelude::*;

perk!(ThunderDrum {
    kills: u64,
    damage: u64
});

impl Perk for ThunderDrum {
    fn felled(&self, me: &mut Me, party: &mut Party) {
        me.grow(1);
        if me.count >= self.kills {
            me.count = 0;
            party.cause(Deed::Quake, self.damage);
        }
    }
}

#[test]
fn it_strikes_after_so_many_kills() {
    let mut bench = Bench::with(ThunderDrum {
        kills: 2,
        damage: 2,
    });
    assert_eq!(bench.on(Trigger::Felled).deeds, []);
    assert_eq!(bench.on(Trigger::Felled).deeds, [Deed::Quake(2)]);
    assert_eq!(bench.on(Trigger::Felled).deeds, []);
    assert!(bench.on(Trigger::Won).is_silent());
}
