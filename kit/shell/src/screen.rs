//! Where the player is.

use rules::replay::Shelf;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Title,
    /// The levels of the mode with this name.
    Levels(String),
    /// One of a mode's own menus.
    Page {
        mode: String,
        file: String,
    },
    /// The level stands still behind its mode's intro.
    Intro,
    Playing,
    Paused,
    /// The mode's own screen after a player's run.
    Results,
    /// The second page of the results.
    Stall,
    /// A replay's card, which also follows watching it.
    Watched,
    Replays(Shelf),
    /// The shelf of keepsakes.
    Keepsakes,
    Standings,
    /// The form for a leaderboard's server.
    Connect,
    /// What the player has put in the shared folder.
    Shared,
    /// Over the title, or over a paused run.
    Options(OptionsPage),
    Asking(Question),
    Problem(String),
    /// While tuning: what to tell of a panic, and the screen to go back to after the next save.
    Panicked(String, Box<Screen>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OptionsPage {
    Main,
    Controls,
    Credits,
    Reset,
}

/// Its screen's `Agree` button goes ahead, and its `Home` button does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Over a run's results.
    StartOver,
    /// While there is progress that could not be written.
    Quit,
    /// Before the save in this file takes the place of the player's.
    Load(PathBuf),
    /// In a browser, where their files cannot be reached.
    RemovePacks,
}
