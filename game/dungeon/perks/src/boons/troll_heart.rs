use crate::perk::prelude::*;

perk!(TrollHeart { hearts: u64 });

impl Perk for TrollHeart {
    fn taken(&self, _: &mut Me, party: &mut Party) {
        party.cause(Deed::Grow, self.hearts);
    }
}

#[test]
fn it_adds_hearts_once() {
    let mut bench = Bench::with(TrollHeart { hearts: 2 });
    assert_eq!(bench.on(Trigger::Taken).deeds, [Deed::Grow(2)]);
    assert!(bench.on(Trigger::Entered).is_silent());
}
