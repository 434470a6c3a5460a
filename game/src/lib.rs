//! The Keepsake plugin for Fyrox: scripts, modes and screens. `docs/architecture.md` is the map.

pub mod app;
pub mod assets;
pub mod board;
pub mod dungeon;
pub mod embedded;
pub mod gauntlet;
pub mod instance_scripts;
pub mod kept;
pub mod mode;
pub mod pages;
pub mod perks;
pub mod picture;
pub mod re;
pub mod recorded;
pub mod scripts;
pub mod sim;
pub mod space;
pub mod turtle;
pub mod ui;
pub mod view;
pub mod words;

pub use app::{BuildStatus, FileNews, Game, SharedBuildStatus, SharedFileNews, SharedPadEvents};

/// Every mode, in the order of the title screen.
pub const MODES: &[&dyn mode::Mode] = &[
    &gauntlet::Gauntlet,
    &re::Re,
    &turtle::TurtleRun,
    &dungeon::Dungeon,
    &words::Wordsmith,
];

/// Makes every script known to the engine, so that scenes which use them can be read.
pub fn register(context: &fyrox::plugin::PluginRegistrationContext) {
    context.dyn_type_constructors.add::<sim::Run, Game>("Run");
    let constructors = &context.serialization_context.script_constructors;
    scripts::register(constructors);
    for mode in MODES {
        mode.register(constructors);
    }
}
