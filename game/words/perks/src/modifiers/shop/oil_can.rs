use crate::perk::prelude::*;

perk!(OilCan { uses: u64 });

impl Perk for OilCan {
    fn round_won(&self, _: &mut Me, table: &mut Table) {
        for index in 0..table.upgrade_uses().len() {
            table.gain_upgrade_uses(index, self.uses);
        }
    }
}

#[test]
fn held_upgrades_last_longer() {
    let mut bench = Bench::with(OilCan { uses: 1 });
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    bench = bench.given(PerkRole::Upgrade, Adds(0));
    bench.win_round();
    // 2 + 1.
    assert_eq!(bench.upgrade_uses(), [3]);
}
