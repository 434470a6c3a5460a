use crate::perk::prelude::*;

perk!(Urn { factor: Factor });

impl Perk for Urn {
    fn tile_destroyed(&self, me: &mut Me, table: &mut Table, tile: Tile) {
        me.grow(self.factor.apply(table.rules().points(tile)));
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        play.add(me.count);
    }
}

#[test]
fn destroyed_tiles_go_on_scoring() {
    let mut bench = Bench::with(Urn {
        factor: Factor::of(3.0),
    })
    .holding("kcat");
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    bench.destroy(0);
    // 5 + 5 × 3.
    assert_eq!(bench.play("cat"), 20);
}
