use crate::perk::prelude::*;

perk!(HouseOfCards { points: u64 });

impl Perk for HouseOfCards {
    fn refreshed(&self, me: &mut Me, _: &mut Table, _: &[Tile]) {
        me.count = 0;
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        me.grow(1);
        play.add(self.points * me.count);
    }
}

#[test]
fn grows_until_a_refresh_knocks_it_down() {
    let mut bench = Bench::with(HouseOfCards { points: 3 });
    bench.refresh("");
    assert!(bench.is_silent());
    bench.play("cat");
    // 5 + 2 × 3.
    assert_eq!(bench.play("cat"), 11);
    bench.refresh("");
    assert_eq!(bench.play("cat"), 8);
}
