//! The word being spelled.

use words_rules::{Game, Letter, Tile};

/// With nothing to refresh with, passing is the way to another hand.
pub fn must_pass(game: &Game) -> bool {
    game.table.round().refreshes == 0 && !game.refreshable().1
}

/// The tiles of the word being spelled, with the letters that they stand for in `text`.
pub fn draft_tiles(game: &Game, text: Option<&str>) -> Vec<DraftTile> {
    let mut letters = text.unwrap_or_default().chars();
    let tiles = game.draft.iter().filter_map(|pick| {
        let &tile = game.table.hand().iter().find(|tile| tile.id == pick.tile)?;
        let letter = letters.next().and_then(Letter::of);
        Some((tile, letter.or(pick.letter)))
    });
    tiles.collect()
}

/// With no letter, it is a wild one that has not got one yet.
pub type DraftTile = (Tile, Option<Letter>);
