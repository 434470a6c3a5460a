//! The game as a library that a running program can load again and again.

// Shares one copy of the engine with the program that loads it.
use fyrox_dylib as _;

use fyrox::plugin::Plugin;
use game::{Game, SharedBuildStatus, SharedFileNews, SharedPadEvents};

/// `launch` is a `rules::launch::Launch` as JSON, or `None` in the editor.
#[unsafe(no_mangle)]
pub fn keepsake_plugin(
    launch: Option<&str>,
    status: SharedBuildStatus,
    news: SharedFileNews,
    pads: SharedPadEvents,
) -> Box<dyn Plugin> {
    let launch = launch.and_then(|launch| serde_json::from_str(launch).ok());
    Box::new(launch.map_or_else(Game::default, |launch| {
        Game::new(launch, status, news, pads)
    }))
}

#[unsafe(no_mangle)]
pub fn keepsake_flaw_in_perk(asset: &[u8]) -> Option<String> {
    game::perks::flaw_in(asset)
}
