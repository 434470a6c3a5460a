use crate::perk::prelude::*;

perk!(BlankCheque { tiles: u64 });

impl Perk for BlankCheque {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        for letter in Letter::all().cycle().take(self.tiles as usize) {
            table.add_tile(letter, Some(Special::Wild), 0);
        }
    }
}

#[test]
fn adds_wild_tiles() {
    let bench = Bench::gift(BlankCheque { tiles: 2 });
    let wild = bench
        .new_tiles()
        .into_iter()
        .filter(|tile| tile.is(Special::Wild));
    // Both of the 2.
    assert_eq!(wild.count(), 2);
}

#[test]
fn a_full_bag_takes_no_more() {
    let bench = Bench::empty()
        .filled()
        .given(PerkRole::Gift, BlankCheque { tiles: 2 });
    assert!(bench.is_silent());
}
