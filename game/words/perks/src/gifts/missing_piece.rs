use crate::perk::prelude::*;

perk!(MissingPiece { tiles: u64 });

impl Perk for MissingPiece {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let is_unplayed = |letter: &Letter| {
            table
                .history()
                .iter()
                .all(|played| !played.word.contains(letter.char()))
        };
        let missing = Letter::all().filter(is_unplayed).take(self.tiles as usize);
        for letter in missing.collect::<Vec<_>>() {
            table.add_tile(letter, Some(Special::Emerald), 0);
        }
    }
}

#[test]
fn fills_the_first_gaps_in_the_alphabet() {
    let mut bench = Bench::empty();
    bench.play("cat");
    bench = bench.given(PerkRole::Gift, MissingPiece { tiles: 2 });
    let tiles = bench
        .new_tiles()
        .into_iter()
        .filter(|tile| tile.is(Special::Emerald));
    // A and C have been played.
    assert_eq!(
        tiles.map(|tile| tile.letter.char()).collect::<String>(),
        "bd"
    );
}

#[test]
fn adds_nothing_once_every_letter_has_been_played() {
    let mut bench = Bench::empty();
    bench.play("abcdefghijklm");
    bench.play("nopqrstuvwxyz");
    bench = bench.given(PerkRole::Gift, MissingPiece { tiles: 2 });
    assert!(bench.is_silent());
}
