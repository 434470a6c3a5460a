//! A file from the editor as a tree of text, with no engine. Nothing in it is dropped, not even a
//! script that the game does not know, and the files that it refers to need not exist.

mod document;
mod nodes;
mod quiet;
mod region;
mod sharing;
mod terrain;
mod tiles;
mod wording;

pub use quiet::{Earlier, new_scene_text};

pub(crate) use document::Document;
pub(crate) use nodes::{StoredNode, Tree, base_of};
pub(crate) use quiet::{follow, follow_file, forget_history};
pub(crate) use region::{Field, Region};
pub(crate) use terrain::{Role, StoredTerrain};
pub(crate) use tiles::{Layer, position, set_tiles, tile_words};
pub use wording::Names;
pub(crate) use wording::{Words, label, number_words, spaced};
