//! What the `keepsake` program asks of the game's window.

use crate::day::Day;
use crate::loadout::Loadout;
use crate::perk::PerkId;
use crate::playtest::Place;
use crate::replay::Replay;
use crate::save::Change;
use crate::seed::Seed;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The first thing to show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Opening {
    #[default]
    Title,
    /// The first screen of the mode with this name, perhaps at one of its days.
    Mode(String, Option<Day>),
    Level(PathBuf),
    /// The title, with this file dropped on it.
    Dropped(PathBuf),
    Replay(Replay),
    /// The replay's level, with its ghost.
    Race(Replay),
    /// A player's own run, whose keys are pressed as in this replay. It is for tests.
    Driven(Replay),
    /// The question before quitting, with what a window that was closed could not save.
    Unsaved(Vec<Change>),
}

/// The game's own program, for asking a question after its window has been closed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub file: PathBuf,
    /// The working directory that it was started in, which decides whose data it plays.
    pub started_in: PathBuf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rendering {
    /// The crisp 480×270 canvas.
    #[default]
    Canvas,
    /// The engine's default pipeline with no menus, for the benchmark to compare with.
    Stock,
}

/// Travels to a reloadable game as text, because a reload may change this type's layout.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    pub opening: Opening,
    pub seed: Seed,
    /// What the command line asks for, in place of those parts of the save's.
    pub loadout: Loadout,
    /// The folder for the save and replays.
    pub home: PathBuf,
    /// The folder for the options, if that is another.
    pub options_folder: Option<PathBuf>,
    /// The most frames to draw in a second; `None` leaves it to the display.
    pub frame_limit: Option<u32>,
    pub rendering: Rendering,
    /// Where the hero starts in the opening level, instead of at its start.
    pub start_at: Option<Place>,
    /// Where to keep a [`Playtest`](crate::playtest::Playtest) of the opening level.
    pub report: Option<PathBuf>,
    /// What each run of the player's is given as it starts, which makes it a tuned one.
    pub perks: Vec<PerkId>,
    /// What to tell the player as the window opens.
    pub notice: Option<String>,
    /// `None` where the save is a scratch one.
    pub program: Option<Program>,
}
