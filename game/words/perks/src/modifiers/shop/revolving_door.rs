use crate::perk::prelude::*;

perk!(RevolvingDoor { rerolls: u64 });

impl Perk for RevolvingDoor {
    fn shop_opened(&self, _: &mut Me, table: &mut Table) {
        table.gain_free_rerolls(self.rerolls);
    }
}

#[test]
fn the_third_reroll_is_the_first_to_cost() {
    let mut bench = Bench::with(RevolvingDoor { rerolls: 2 });
    bench.win_round();
    bench = bench.rich(5);
    for _ in 0..3 {
        bench.make(Move::Reroll).unwrap();
        assert!(bench.is_silent());
    }
    // 5 - 0 - 0 - 2.
    assert_eq!(bench.coins(), 3);
}
