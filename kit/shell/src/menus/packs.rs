//! The levels that packs add to the menus, and taking in a pack that is dropped on the window.

use crate::lineup::Lineup;
use rules::pack::{self, Manifest, PackError};
use sim::mode::{Mode, level_files};
use std::path::{Path, PathBuf};

/// What a player can choose from in a mode: the game's own levels, and then those of their packs.
pub fn playable_levels(mode: &dyn Mode, home: &Path) -> Vec<PathBuf> {
    [level_files(mode), pack::levels_of_mode(home, mode.name())].concat()
}

/// Such as "Maze and Rally".
fn modes_of(lineup: Lineup, manifest: &Manifest) -> String {
    let has_level = |name| manifest.levels.iter().any(|it| it.mode == name);
    // A daily mode has no list of levels.
    let modes = (lineup.on_the_title()).filter(|it| has_level(it.name()) && !it.manner().is_daily);
    Vec::from_iter(modes.map(|it| it.title()).chain(["Shared"])).join(" and ")
}

/// Gives what to tell the player.
pub fn take_in(lineup: Lineup, file: &Path, home: &Path) -> Result<String, PackError> {
    let (_, manifest) = pack::install(file, home)?;
    let (pack, modes) = (&manifest.signature, modes_of(lineup, &manifest));
    Ok(format!("{pack} is now under {modes}."))
}
