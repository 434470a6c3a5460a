//! The ground that a level's hero can reach, and the bodies that it takes.
//!
//! A mode's model gives the first answer, and keeps away from all that it does not know. Real runs
//! then show what lies beyond those things, and the model spreads on from wherever they got to.

mod answer;
pub(crate) mod model;
mod stages;
mod stranger;
mod survey;

pub use answer::{Bodies, Footing, Reach};
pub use model::{Range, ReachModel, Spread, Tiles, note};
