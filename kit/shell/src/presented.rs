//! What the window needs from a mode, by job.

use crate::board::Board;
use crate::input::touch::USUAL_CONTROLS;
use crate::keepsakes::Tracker;
use crate::pages::{Pages, StallPage};
use crate::showing::{Lab, Showing};
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::Graph;
use pixel::ui::{Needs, Panel};
use rules::leaderboard::BoardId;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::run::Setup;
use rules::save::{Change, Save, SaveFormat};
use sim::Run;
use sim::mode::Mode;

/// The `.ui` files that a mode brings.
#[derive(Clone, Copy, Debug)]
pub struct Screens {
    /// Shown over the level, which stands still until its `Play` button is pressed.
    pub intro: Option<&'static str>,
    pub hud: &'static str,
    /// Follows each run. Its `Retry`, `Next` and `Home` buttons work the same in every mode.
    pub results: &'static str,
    /// Opens beside the running game. Its `Switch1` and `Switch2` buttons go into the input.
    pub lab: Option<&'static str>,
}

/// How a mode looks to a player.
pub trait Presented: Mode {
    fn screens(&self) -> Screens;

    /// The `.ui` file of its on-screen controls, which show while the player uses touch. Each button
    /// presses what it is named after. A board is touched itself, and has none.
    fn touch_controls(&self) -> Option<&'static str> {
        self.board().is_none().then_some(USUAL_CONTROLS)
    }

    /// What its code needs of each of its screens.
    fn needs(&self) -> &'static [Needs] {
        &[]
    }

    /// Fills in any of the mode's screens.
    fn show(&self, _panel: &mut Panel, _showing: &Showing) -> GameResult {
        Ok(())
    }

    /// How long the end of a run is shown before the results, in seconds.
    fn results_delay(&self, _graph: &Graph) -> Result<f32, GameError> {
        Ok(0.0)
    }

    /// Cues what only a player sees and hears. It runs after each tick and must not affect the run.
    fn decorate(
        &self,
        _graph: &mut Graph,
        _run: &mut Run,
        _save: &Save,
        _level: &LevelKey,
        _lab: Lab,
    ) -> GameResult {
        Ok(())
    }

    /// What a daily run's card and row say after its day, such as "hard · 2 players", and any other
    /// run's in place of its score.
    fn terms_in_words(&self, _setup: &Setup) -> Option<String> {
        None
    }

    /// What one of its boards shows while it is empty: each bot's name and ticks, fastest first.
    fn times_to_beat(&self, _board: BoardId) -> Vec<(String, u32)> {
        Vec::new()
    }

    /// `Some` if anything stays when a run ends.
    fn keeper(&self) -> Option<&'static dyn Keeper> {
        None
    }

    /// `Some` if the title tells of the player's progress in it, and keepsakes can be won in it.
    fn tracker(&self) -> Option<&'static dyn Tracker> {
        None
    }

    /// `Some` if it has menus of its own, in place of the level list or behind it.
    fn pages(&self) -> Option<&'static dyn Pages> {
        None
    }

    /// A mode that is not on the title, and is opened from this one's level list.
    fn annex(&self) -> Option<&'static dyn Presented> {
        None
    }

    /// `Some` if its results have a second page.
    fn stall(&self) -> Option<&'static dyn StallPage> {
        None
    }

    /// `Some` if it is played on its HUD, one move at a time.
    fn board(&self) -> Option<&'static dyn Board> {
        None
    }
}

/// What a level's card says of the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRecord {
    /// The line under its title.
    pub line: String,
    pub is_cleared: bool,
    /// Which of [`Self::BADGES`] it shows.
    pub badges: Vec<&'static str>,
}

impl LevelRecord {
    /// The pictures that a card may have, by their names.
    pub const BADGES: [&str; 4] = ["Bronze", "Silver", "Gold", "Flawless"];

    pub fn new(line: impl Into<String>, is_cleared: bool) -> Self {
        Self {
            line: line.into(),
            is_cleared,
            badges: Vec::new(),
        }
    }

    pub fn untried() -> Self {
        Self::new("Not tried yet", false)
    }
}

/// What stays of a mode's runs, in its part of the save.
pub trait Keeper: Sync {
    fn format(&self) -> SaveFormat;

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord;

    /// What the player starts a level with, unless the mode's menus choose.
    fn loadout(&self, _save: &Save, _level: &LevelKey) -> Loadout {
        Loadout::default()
    }

    /// What to save now, in the middle of a run.
    fn milestone(&self, _showing: &Showing) -> Option<Change> {
        None
    }

    /// What stays of a run that is over.
    fn keepsake(&self, _showing: &Showing) -> Option<Change> {
        None
    }

    /// What such a run adds to another mode's part.
    fn donation(&self, _showing: &Showing) -> Option<Change> {
        None
    }

    /// What one of the mode's own buttons on the intro or results screen buys.
    fn purchase(&self, _button: &str, _showing: &Showing) -> Option<Change> {
        None
    }

    /// What its results' `StartOver` button erases, once the player has agreed.
    fn start_over(&self, _level: &LevelKey) -> Option<Change> {
        None
    }
}
