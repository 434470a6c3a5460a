use crate::perk::prelude::*;

perk!(WarPaint {
    percent: u64,
    most: u64
});

impl Perk for WarPaint {
    fn felled(&self, me: &mut Me, _: &mut Party) {
        me.count = (me.count + 1).min(self.most);
    }

    fn hurt(&self, me: &mut Me, _: &mut Party) {
        me.count = 0;
    }

    fn hit(&self, _: Cut, me: &mut Me, party: &mut Party) {
        party.hit_harder(Factor::of(self.percent as f64 / 100.0).for_each(me.count));
    }
}

#[test]
fn kills_add_up_to_a_limit_until_a_wound() {
    let mut bench = Bench::with(WarPaint {
        percent: 2,
        most: 2,
    });
    for _ in 0..3 {
        bench.on(Trigger::Felled);
    }
    assert_eq!(bench.hit(|_| {}).force(), 1.04);
    bench.on(Trigger::Hurt);
    assert!(bench.hit(|_| {}).is_silent());
}
