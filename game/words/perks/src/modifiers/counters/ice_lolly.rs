use crate::perk::prelude::*;

perk!(IceLolly {
    points: u64,
    melt: u64
});

impl Perk for IceLolly {
    fn round_won(&self, me: &mut Me, _: &mut Table) {
        me.grow(self.melt);
        if me.count >= self.points {
            me.use_up();
        }
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.add(self.points.saturating_sub(me.count));
    }
}

#[test]
fn melts_round_by_round() {
    let mut bench = Bench::with(IceLolly {
        points: 30,
        melt: 20,
    });
    assert_eq!(bench.play("cat"), 35);
    bench.win_round();
    bench.next_round();
    assert!(bench.is_silent());
    // 5 + 30 - 20.
    assert_eq!(bench.play("cat"), 15);
    bench.win_round();
    assert!(bench.game.modifiers.is_empty());
}
