use crate::perk::prelude::*;

perk!(GlassBlades {
    factor: Factor,
    hearts: u64
});

impl Perk for GlassBlades {
    fn taken(&self, _: &mut Me, party: &mut Party) {
        party.cause(Deed::Shrink, self.hearts);
    }

    fn hit(&self, _: Cut, _: &mut Me, party: &mut Party) {
        party.hit_harder(self.factor);
    }
}

#[test]
fn it_trades_hearts_for_damage() {
    let mut bench = Bench::with(GlassBlades {
        factor: Factor::of(2.0),
        hearts: 2,
    });
    assert_eq!(bench.hit(|_| {}).force(), 2.0);
    assert_eq!(bench.on(Trigger::Taken).deeds, [Deed::Shrink(2)]);
    assert!(bench.on(Trigger::Felled).is_silent());
}
