use crate::perk::prelude::*;

perk!(SignetRing { tiles: u64 });

impl Perk for SignetRing {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let endings = |letter: &Letter| {
            let words = table.history().iter();
            words
                .filter(|played| played.word.ends_with(letter.char()))
                .count()
        };
        if let Some(letter) = Letter::all()
            .filter(|letter| endings(letter) > 0)
            .max_by_key(endings)
        {
            (0..self.tiles).for_each(|_| table.add_tile(letter, Some(Special::Ruby), 0));
        }
    }
}

#[test]
fn follows_the_favourite_ending() {
    let mut bench = Bench::empty();
    for word in ["dog", "cat", "bag"] {
        bench.play(word);
    }
    bench = bench.given(PerkRole::Gift, SignetRing { tiles: 2 });
    let tiles = bench
        .new_tiles()
        .into_iter()
        .filter(|tile| tile.is(Special::Ruby));
    // G twice, and T once.
    assert_eq!(
        tiles.map(|tile| tile.letter.char()).collect::<String>(),
        "gg"
    );
}

#[test]
fn has_no_favourite_before_the_first_word() {
    let bench = Bench::gift(SignetRing { tiles: 2 });
    assert!(bench.is_silent());
}
