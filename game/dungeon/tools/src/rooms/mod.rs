//! The dungeon's rooms as files: starting one, keeping its pictures in step, and listing them all.
//! The editor uses all of this, so scripts are copied and never cast.

mod census;
mod files;
pub mod looks;
mod preview;
pub mod scheduling;
pub mod starter;

pub use census::Census;
pub use files::{PREFABS_FOLDER, origin_of, prefabs_in, style_files, style_of, title_of};
pub use preview::{Preview, RoomPreview, Source};
