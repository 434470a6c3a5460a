use crate::perk::prelude::*;

perk!(JellyMould { most: u64 });

impl Perk for JellyMould {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let special = table.tiles().filter(|tile| tile.special.is_some());
        for tile in special.take(self.most as usize).collect::<Vec<_>>() {
            table.add_copy(tile);
        }
    }
}

#[test]
fn copies_special_tiles_up_to_its_limit() {
    let bench = Bench::empty()
        .holding("ab$c+d!")
        .given(PerkRole::Gift, JellyMould { most: 2 });
    let copies = bench
        .new_tiles()
        .into_iter()
        .map(|tile| (tile.letter.char(), tile.special));
    // The first 2 of the 3.
    assert_eq!(
        copies.collect::<Vec<_>>(),
        [('b', Some(Special::Gold)), ('c', Some(Special::Emerald))]
    );
}

#[test]
fn a_full_bag_takes_no_more() {
    let bench = Bench::empty()
        .filled()
        .given(PerkRole::Gift, JellyMould { most: 2 });
    assert!(bench.is_silent());
}
