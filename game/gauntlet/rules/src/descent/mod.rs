//! The Descent: an endless corridor that is dealt from pieces, floor after floor.

mod board;
mod dealer;
mod records;

pub use board::{DepthBoards, LEAST_RANKED, LEVEL, LEVEL_ID, is_of_the_descent, terms};
pub use dealer::{Card, Dealer, Dealt, Slot, offers};
pub use records::{Depths, FinishedDescent, Records};
