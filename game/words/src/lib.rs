//! Wordsmith: a vocabulary roguelike. Its rules are in [`words_rules`], and a tick is one move.

mod board;
mod fields;
pub mod files;
mod ladder;
mod level;
mod mode;
mod presented;
mod screens;
mod settings;
mod show;
mod tracker;
mod view;
mod widgets;
mod wording;

pub use ladder::{WordsLadder, WordsVariant};
pub use level::{News, WordsLevel, game, library};
pub use mode::Wordsmith;
pub use settings::WordsRules;
pub use show::WordsShow;
