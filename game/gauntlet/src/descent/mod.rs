//! The Descent: Gauntlet's hero, hazards and perks in an endless corridor. It is a mode of its own,
//! which is opened from Gauntlet's list of levels.

mod corridor;
mod decor;
mod judging;
mod level;
mod mode;
mod pages;
mod piece;
mod presented;
mod screens;
mod shrine;
mod stock;

pub use corridor::{Corridor, Laid, copy_at};
pub use level::DescentLevel;
pub use mode::Descent;
pub use piece::{DOORWAY, Flaw, PIECES_FOLDER, Piece};
pub use shrine::{Gift, Offer, Shrine};
pub use stock::{Deck, Season, Stock};
