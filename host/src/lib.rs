//! What the `keepsake` program, the editor and the tests share: finding the project, setting up
//! the engine, and reloading the scripts and the data.

mod copies;
mod engine;
mod live;
mod media;
mod perk;
mod project;
mod project_files;
mod rebuild;
mod reload;

pub use copies::renew_registry;
pub use engine::{log_to, prepare, prepare_with};
pub use live::{LiveFiles, is_whole};
pub use media::{is_picture_or_sound, media_flaw, use_stand_ins};
pub use perk::Perk;
pub use project::Project;
pub use project_files::Access;
pub use reload::{PerkJudge, ReloadableGame};

/// Where a program takes the game's scripts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scripts {
    BuiltIn,
    /// From `game-dylib`, again whenever a source file is saved. The program must link the engine
    /// dynamically, and must never cast to one of the game's types.
    Reloading,
}
