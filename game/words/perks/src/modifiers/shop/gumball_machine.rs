use crate::perk::prelude::*;

perk!(GumballMachine {});

impl Perk for GumballMachine {
    fn rerolled(&self, _: &mut Me, table: &mut Table) {
        let hand = table.hand().iter().copied();
        let plain: Vec<_> = hand.filter(|tile| tile.special.is_none()).collect();
        if let Some(tile) = table.pick(&plain) {
            let special = table.pick(&Special::ALL);
            table.change_tile(tile, |tile| tile.special = special);
        }
    }
}

#[test]
fn each_reroll_makes_one_tile_special() {
    let mut bench = Bench::with(GumballMachine {});
    bench.win_round();
    assert!(bench.is_silent());
    bench = bench.rich(5).holding("catdogstreia");
    for _ in 0..2 {
        bench.make(Move::Reroll).unwrap();
    }
    // 1 + 1.
    assert_eq!(
        bench
            .hand()
            .iter()
            .filter(|tile| tile.special.is_some())
            .count(),
        2
    );
}
