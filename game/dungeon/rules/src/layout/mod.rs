//! A room as a designer drew it, the rules that it must keep, and which room a seed gets.

mod drawn;
mod flaws;
mod picks;
mod pieces;

pub use drawn::{LARGEST, Layout, Mark, Purpose, ROOMS_FOLDER};
pub use flaws::Flaw;
pub use picks::{Entry, Gap, Picks, gaps, pick, style_of};
pub use pieces::{PEN_YARD, fountain_at, pen_yard, ring_of};

pub(crate) use drawn::FLOOR;
