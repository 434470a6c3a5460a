use crate::perk::prelude::*;

perk!(TrophyBelt { percent: u64 });

impl Perk for TrophyBelt {
    fn won(&self, me: &mut Me, _: &mut Party) {
        me.grow(1);
    }

    fn hit(&self, _: Cut, me: &mut Me, party: &mut Party) {
        party.hit_harder(Factor::of(self.percent as f64 / 100.0).for_each(me.count));
    }
}

#[test]
fn each_room_won_adds_damage() {
    let mut bench = Bench::with(TrophyBelt { percent: 2 });
    assert!(bench.hit(|_| {}).is_silent());
    bench.on(Trigger::Won);
    assert_eq!(bench.hit(|_| {}).force(), 1.02);
}
