use crate::perk::prelude::*;

perk!(LuckyClover { factor: Factor });

impl Perk for LuckyClover {
    fn shape(&self, _: &mut Me, party: &mut Party) {
        party.scale(|it| &mut it.luck, self.factor);
    }
}

#[test]
fn hearts_drop_more_often() {
    let mut bench = Bench::with(LuckyClover {
        factor: Factor::of(2.0),
    });
    let knacks = bench.on(Trigger::Shape).knacks();
    assert_eq!(knacks.luck, 2.0);
    assert!(bench.on(Trigger::Won).is_silent());
}
