//! Wordsmith: spell words from a hand of tiles to reach each round's target.
//!
//! A [`Game`] takes [`Move`]s and gives the [`Step`]s that followed. Perks act on its [`Table`].

#[cfg(test)]
pub mod bench;
mod dictionary;
mod game;
mod list;
pub mod notation;
mod play;
pub mod progress;
mod retune;
mod round;
mod rules;
mod shop;
mod spelling;
mod table;
mod tile;
mod tiles;
mod triggers;

pub use dictionary::Dictionary;
pub use game::{Game, Library, Move, Phase, Refusal};
pub use list::{
    COMMON_WORDS_FILE, ListProblem, MAX_LIST_BYTES, OWN_WORDS_FILE, Unusable, WORD_FILES, WordList,
};
pub use play::{Play, Word};
pub use round::{Played, Round, RoundKind, Twist};
pub use rules::{Rules, Tuning};
pub use spelling::Pick;
pub use table::{Source, Step, Table, Tally};
pub use tile::{Letter, Letters, Special, Tile, TileId};
