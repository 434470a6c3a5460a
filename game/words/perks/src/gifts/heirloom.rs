use crate::perk::prelude::*;

perk!(Heirloom { tiles: u64 });

impl Perk for Heirloom {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let raised = table.tiles().filter(|tile| tile.bonus > 0);
        if let Some(tile) = raised.max_by_key(|tile| tile.bonus) {
            (0..self.tiles).for_each(|_| table.add_copy(tile));
        }
    }
}

#[test]
fn copies_the_most_raised_tile() {
    let mut bench = Bench::empty();
    for (slot, points) in [(0, 7), (1, 4)] {
        bench
            .game
            .table
            .change_tile(bench.hand()[slot], |tile| tile.raise(points));
    }
    bench = bench.given(PerkRole::Gift, Heirloom { tiles: 2 });
    let points = bench
        .new_tiles()
        .into_iter()
        .map(|tile| bench.rules().points(tile));
    // The C: 3 + 7.
    assert_eq!(points.collect::<Vec<_>>(), [10, 10]);
}

#[test]
fn has_nothing_to_copy_in_a_new_bag() {
    let bench = Bench::gift(Heirloom { tiles: 2 });
    assert!(bench.is_silent());
}
