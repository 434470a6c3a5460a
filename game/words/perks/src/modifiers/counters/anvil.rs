use crate::perk::prelude::*;

perk!(Anvil { points: u64 });

impl Perk for Anvil {
    fn upgrade_used(&self, me: &mut Me, _: &mut Table, _: Tile) {
        me.grow(1);
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.add(self.points * me.count);
    }
}

#[test]
fn grows_with_each_upgrade_used() {
    let mut bench = Bench::with(Anvil { points: 5 }).given(PerkRole::Upgrade, Adds(0));
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench.drop_on(0).unwrap();
    bench.drop_on(1).unwrap();
    // 5 + 2 × 5.
    assert_eq!(bench.play("cat"), 15);
}
