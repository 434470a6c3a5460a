use crate::perk::prelude::*;

perk!(GuardianAngel { lives: u64 });

impl Perk for GuardianAngel {
    fn game_over(&self, me: &mut Me, table: &mut Table) {
        table.gain_lives(self.lives);
        me.use_up();
    }
}

#[test]
fn saves_the_run_once() {
    let mut bench = Bench::with(GuardianAngel { lives: 2 }).living(2);
    bench.end_round();
    assert!(bench.is_silent());
    bench.next_round();
    bench.end_round();
    // 2 - 1 - 1 + 2.
    assert_eq!(bench.lives(), 2);
    assert!(bench.game.modifiers.is_empty());
}
