use crate::perk::prelude::*;

perk!(Coupon { coins: u64 });

impl Perk for Coupon {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.prices = rules.prices.map(|price| price.saturating_sub(self.coins));
    }
}

#[test]
fn lowers_each_price() {
    let mut bench = Bench::with(Coupon { coins: 3 });
    bench.win_round();
    // 5 - 3, 7 - 3 and 10 - 3.
    assert_eq!(bench.rules().prices, [2, 4, 7]);
    assert!(bench.is_silent());
}
