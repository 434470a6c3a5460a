//! Sections: terrain, decoration and things that are moved, copied and mirrored together.
//!
//! Each change is made through a [`Draft`], which can take all of it back exactly.

mod cell_box;
mod clip;
mod copying;
mod draft;
mod layers;
mod moving;
mod selection;
mod shading;
mod store;
mod stretch;
mod ties;
mod units;

pub use cell_box::{Axis, CellBox};
pub use clip::Clip;
pub use draft::{Draft, Scope, Swaps};
pub use selection::{Mark, Marks, Section, revise};
pub use store::{Stamp, Stamps, clipboard};
pub use stretch::Cut;
