use crate::perk::prelude::*;

perk!(ShopWindow { offers: u64 });

impl Perk for ShopWindow {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.offers += self.offers;
    }
}

#[test]
fn widens_the_choice() {
    let mut bench = Bench::with(ShopWindow { offers: 2 });
    bench.win_round();
    // 3 + 2.
    assert_eq!(bench.rules().offers, 5);
    assert!(bench.is_silent());
}
