//! The game as a library that a running program can load again and again. `host` has the other side.

// Shares one copy of the engine with the program that loads it.
use fyrox_dylib as _;

use fyrox::core::reflect::Reflect;
use fyrox::plugin::Plugin;
use fyrox::script::constructor::ScriptConstructorContainer;
use shell::{Game, SharedBuildStatus, SharedFileNews, SharedPadEvents};
use sim::declared::{Declarations, ScriptList};

/// `launch` is a `rules::launch::Launch` as JSON, or `None` in the editor.
#[unsafe(no_mangle)]
pub fn keepsake_plugin(
    launch: Option<&str>,
    status: SharedBuildStatus,
    news: SharedFileNews,
    pads: SharedPadEvents,
) -> Box<dyn Plugin> {
    let game = match launch.and_then(|launch| serde_json::from_str(launch).ok()) {
        Some(launch) => Game::new(crate::LINEUP, launch, status, news, pads).surviving_panics(),
        None => Game::without_window(crate::LINEUP),
    };
    Box::new(game)
}

#[unsafe(no_mangle)]
pub fn keepsake_register(scripts: &ScriptConstructorContainer) {
    crate::ROSTER.register_scripts(&ScriptList::new(scripts, Game::type_assembly_name()));
}

/// Those of the scripts that have been registered.
#[unsafe(no_mangle)]
pub fn keepsake_declarations() -> Declarations {
    Declarations::current()
}

#[unsafe(no_mangle)]
pub fn keepsake_flaw_in_perk(asset: &[u8]) -> Option<String> {
    sim::perks::flaw_in(asset, &crate::ROSTER.perk_scripts())
}
