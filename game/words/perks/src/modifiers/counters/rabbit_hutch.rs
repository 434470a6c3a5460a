use crate::perk::prelude::*;

perk!(RabbitHutch {});

impl Perk for RabbitHutch {
    fn tile_added(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        if tile.is_vowel() {
            table.add_copy(tile);
        }
    }
}

#[test]
fn breeds_until_the_chain_is_cut() {
    let mut bench = Bench::with(RabbitHutch {});
    bench.add("e");
    // 1 + 3.
    assert_eq!(bench.new_tiles().len(), 4);
    bench.add("k");
    assert!(bench.is_silent());
}
