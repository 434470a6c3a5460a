//! Wordsmith: spell words from a hand of tiles to reach each round's target.
//!
//! A [`Game`] takes [`Move`]s and gives the [`Step`]s that followed. Perks act on its [`Table`].

pub mod bench;
mod changes;
mod daily;
mod dictionary;
mod effect;
mod flow;
mod game;
mod imagine;
mod ladder;
mod library;
mod list;
mod mend;
mod moves;
pub mod notation;
mod perk;
mod play;
mod preview;
pub mod progress;
mod retune;
mod round;
mod rules;
mod scoring;
mod shop;
mod spelling;
mod step;
mod table;
mod terms;
mod tile;
mod tiles;
mod trial;
mod triggers;
mod tuning;
mod upgrading;

pub use self::rules::Rules;
pub use changes::Changes;
pub use daily::{Daily, DayRecord};
pub use dictionary::Dictionary;
pub use effect::Effect;
pub use game::{Game, Phase};
pub use ladder::{Ascent, Climb, Footing, Ladder, Variant};
pub use library::Library;
pub use list::{
    ADDED_WORDS_FILE, COMMON_WORDS_FILE, CORE_WORD_FILES, ListProblem, MAX_LIST_BYTES,
    OWN_WORDS_FILE, Unusable, WORD_FILES, WordList,
};
pub use moves::{Move, Refusal};
pub use perk::{Perk, PerkRole};
pub use play::{Play, Word};
pub use preview::Preview;
pub use round::{Played, Round, RoundKind, Twist};
pub use step::{Source, Step};
pub use table::{Table, Tally};
pub use terms::{Endless, Label, Terms};
pub use tile::{Letter, Letters, Pick, Special, Tile, TileId};
pub use trial::Trial;
pub use tuning::Tuning;
