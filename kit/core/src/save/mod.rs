//! The player's save: its format, the changes that can be made to it, and the store that keeps it.

mod contents;
mod file;
mod notice;
mod part;
mod store;

pub use contents::{Change, Save};
pub use file::{SAVE_VERSION, Unusable, add_field};
pub use notice::Notice;
pub use part::{SaveFormat, SavePart};
pub use store::{SAVE_FILE, SaveStore};
