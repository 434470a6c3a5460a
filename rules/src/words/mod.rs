//! Wordsmith: spell words from a hand of tiles to reach each round's target.
//!
//! A [`Game`] takes [`Move`]s and gives the [`Step`]s that followed. Perks act on its [`Table`].

#[cfg(test)]
pub mod bench;
#[cfg(test)]
mod bench_bag;
mod dictionary;
mod flow;
mod game;
mod imagine;
mod list;
mod mend;
mod moves;
pub mod notation;
mod play;
pub mod progress;
mod retune;
mod round;
mod rules;
mod shop;
mod spelling;
mod step;
mod table;
mod tile;
mod tiles;
mod trial;
mod triggers;
mod tuning;
mod upgrading;

pub use dictionary::Dictionary;
pub use game::{Game, Library, Phase};
pub use list::{
    ADDED_WORDS_FILE, COMMON_WORDS_FILE, CORE_WORD_FILES, ListProblem, MAX_LIST_BYTES,
    OWN_WORDS_FILE, Unusable, WORD_FILES, WordList,
};
pub use moves::{Move, Refusal};
pub use play::{Play, Word};
pub use round::{Played, Round, RoundKind, Twist};
pub use rules::Rules;
pub use spelling::Pick;
pub use step::{Source, Step};
pub use table::{Table, Tally};
pub use tile::{Letter, Letters, Special, Tile, TileId};
pub use trial::Trial;
pub use tuning::Tuning;
