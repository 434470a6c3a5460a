//! What the `keepsake` program, the editor and the tests share: finding the project, setting up
//! the engine, and reloading the scripts and the data.

mod copies;
mod engine;
mod live;
mod perk;
mod project;
mod rebuild;
mod reload;

pub use copies::renew_registry;
pub use engine::{log_to, prepare};
pub use live::{LiveFiles, is_whole};
pub use perk::Perk;
pub use project::Project;
pub use reload::{PerkJudge, ReloadableGame};

/// Where a program takes the game's scripts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scripts {
    BuiltIn,
    /// From `game-dylib`, again whenever a source file is saved. The program must link the engine
    /// dynamically, and must never cast to one of the game's types.
    Reloading,
}
