//! Frames, speeds and named clips, which a picture's own files hold.
//!
//! A script asks for a [`Pose`] with [`show`]. That only moves the rectangle's Uv Rect by whole
//! frames, so no run depends on it, and whatever draws the rectangle gets the rest from its
//! [`Sheet`].

mod choice;
mod clips;
mod options;
mod picture;
mod pose;
mod sheet;
mod shelf;

pub use clips::Clip;
pub(crate) use clips::Clock;
pub use options::{Layout, PictureOptions};
pub(crate) use picture::Picture;
pub use picture::{rise, show, ticks_of};
pub use pose::{Beat, Moment, Pose};
pub use sheet::{Look, Sheet, load};
pub use shelf::{Sheets, Shelf};
