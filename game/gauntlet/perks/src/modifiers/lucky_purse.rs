use crate::perk::prelude::*;

perk!(LuckyPurse {
    every: u64,
    coins: u64
});

impl Perk for LuckyPurse {
    fn coin_taken(&self, _: &mut Me, dash: &mut Dash) {
        if dash.coins_taken().is_multiple_of(self.every) {
            dash.add(self.coins);
        }
    }
}

#[test]
fn every_third_coin_pays_more() {
    let mut track = Track::with(LuckyPurse { every: 3, coins: 2 });
    assert_eq!([1, 1, 5, 1].map(|value| track.coin(value)), [1, 1, 7, 1]);
    assert!(track.is_silent());
}
