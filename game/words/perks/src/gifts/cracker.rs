use crate::perk::prelude::*;

perk!(Cracker { tiles: u64 });

impl Perk for Cracker {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let hand = table.hand().to_vec();
        for _ in 0..self.tiles {
            if let Some(tile) = table.pick(&hand) {
                let special = table.pick(&Special::ALL);
                table.add_tile(tile.letter, special, 0);
            }
        }
    }
}

#[test]
fn adds_special_tiles_with_the_letters_of_the_hand() {
    let bench = Bench::empty()
        .holding("xy")
        .given(PerkRole::Gift, Cracker { tiles: 3 });
    let is_right = |tile: &Tile| tile.special.is_some() && "xy".contains(tile.letter.char());
    // All 3.
    assert_eq!(bench.new_tiles().into_iter().filter(is_right).count(), 3);
}

#[test]
fn a_full_bag_takes_no_more() {
    let bench = Bench::empty()
        .filled()
        .given(PerkRole::Gift, Cracker { tiles: 3 });
    assert!(bench.is_silent());
}
