//! What the `keepsake` program, the editor and the tests share: finding the project, setting up
//! the engine, and reloading the scripts and the data.

mod building;
mod copies;
mod engine;
mod live;
mod project;
mod project_files;
mod reload;
mod versions;

pub use building::{
    Build, Builds, LIBRARY_VARIABLE, Progress, Purpose, Readiness, TUNING_PROFILE, TunedProgram,
    Workspace, forget_cargo,
};
pub use copies::renew_registry;
pub use engine::{log_to, prepare, prepare_with};
pub use live::LiveFiles;
pub use loaders::{Perk, is_picture_or_sound, is_whole, media_flaw, options_flaw, use_stand_ins};
pub use project::Project;
pub use project_files::Access;
pub use reload::{PerkJudge, ReloadableGame, carry_values, note_fields};

/// Where a program takes the game's scripts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scripts {
    BuiltIn,
    /// From the `game` crate built as a library, again whenever a source file is saved. The program must link the engine
    /// dynamically, and must never cast to one of the game's types.
    Reloading,
}
