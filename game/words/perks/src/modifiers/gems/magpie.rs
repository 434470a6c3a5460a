use crate::perk::prelude::*;

perk!(Magpie { tiles: u64 });

impl Perk for Magpie {
    fn round_started(&self, _: &mut Me, table: &mut Table) {
        let shiny = table
            .bag()
            .iter()
            .copied()
            .filter(|tile| tile.special.is_some());
        for tile in shiny.take(self.tiles as usize).collect::<Vec<_>>() {
            table.draw_tile(tile);
        }
    }
}

#[test]
fn fetches_special_tiles_from_the_bag() {
    let mut bench = Bench::with(Magpie { tiles: 2 });
    bench.win_round();
    for letter in Letter::all().take(3) {
        bench.game.table.add_tile(letter, Some(Special::Ruby), 0);
    }
    bench.next_round();
    // 12 + 2.
    assert_eq!(bench.hand().len(), 14);
    assert!(bench.hand()[12..].iter().all(|tile| tile.special.is_some()));
}

#[test]
fn finds_nothing_in_a_plain_bag() {
    let mut bench = Bench::with(Magpie { tiles: 2 });
    bench.win_round();
    for tile in bench.bag().to_vec() {
        bench
            .game
            .table
            .change_tile(tile, |tile| tile.special = None);
    }
    bench.next_round();
    assert!(bench.is_silent());
}
