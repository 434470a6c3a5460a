//! The Levels window, the size of a new level, and the same chores in the Asset Browser.

mod browser;
mod sharing;
mod sizes;
mod window;

use crate::designer::Project;
use std::fs;

const HALL: &str = "data/levels/gauntlet/1_long_hall.rgs";
const SAWMILL: &str = "data/levels/re/2_sawmill.rgs";

/// With only the first three of /re/'s levels, so that the tests can name them all.
fn small_project() -> Project {
    let project = Project::new();
    for level in sim::mode::level_files(&re::Re).split_off(3) {
        for ending in endings(level.to_str().unwrap()) {
            fs::remove_file(level.with_extension(ending)).unwrap();
        }
    }
    project
}

/// The names of a mode's levels, as the game lists them.
fn menu(mode: &str) -> Vec<String> {
    let levels = sim::mode::level_files(game::ROSTER.named(mode).unwrap());
    let name = |file: &std::path::PathBuf| file.file_stem().unwrap().display().to_string();
    levels.iter().map(name).collect()
}

/// What follows the stem in the name of each file that a level has.
fn endings(level: &str) -> Vec<String> {
    let (folder, name) = level.rsplit_once('/').unwrap();
    let stem = name.strip_suffix("rgs").unwrap();
    let ending = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_prefix(stem)?.into());
    let mut all = Vec::from_iter(fs::read_dir(folder).unwrap().flatten().filter_map(ending));
    all.sort();
    all
}

const ALL_ENDINGS: [&str; 4] = ["meant", "replay", "rgs", "rgs.meta"];
