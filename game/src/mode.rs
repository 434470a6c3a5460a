//! What shared code needs from a mode. It names none of them.

use crate::board::Board;
use crate::pages::{Pages, StallPage};
use crate::recorded::Recorded;
use crate::sim::{Carry, Parts, Run, scenes_in};
use crate::space::Vec2;
use crate::ui::Panel;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::input::Seat;
use rules::level::{LEVELS_FOLDER, LevelKey, Mark};
use rules::perk::{Kind, PerkId};
use rules::run::{Outcome, Setup};
use rules::save::{Change, Save};
use std::path::{Path, PathBuf};

/// How a level presents itself in the level list.
#[derive(Clone, Debug)]
pub struct LevelCard {
    pub title: String,
    pub picture: Option<TextureResource>,
}

/// How a run stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// `None` while the run goes on.
    pub outcome: Option<Outcome>,
    pub score: u64,
    pub deaths: u32,
}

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

/// A run in a window, and the player's side of it.
pub struct Showing<'a> {
    pub graph: &'a Graph,
    pub run: &'a Run,
    pub save: &'a Save,
    pub level: &'a LevelKey,
}

/// A mode holds no state. A run's state is in its scene's scripts, where a reload keeps it.
pub trait Mode: Recorded + Sync {
    /// Its word on the command line, its folder of levels and its button on the title screen.
    fn name(&self) -> &'static str;

    fn register(&self, constructors: &ScriptConstructorContainer);

    /// `Some` if this root node declares a level of this mode.
    fn card(&self, root: &Node) -> Option<LevelCard>;

    /// `Some` if its levels are assembled from prefabs that no file lists.
    fn parts(&self) -> Option<&'static dyn Parts> {
        None
    }

    /// Readies a level for tick 0, or says what the designer must fix.
    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String>;

    /// Makes a level that is ready for tick 0 start at `place`, or as near to it as the hero can be.
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult;

    /// Takes the root script's state, and the hero's place, from a run in an earlier version of the
    /// level. The other scripts have got theirs by now.
    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult;

    /// Corrects what the physics has just done. It runs before `judge`, and also once the run is over.
    fn follow_up_physics(&self, _graph: &mut Graph, _run: &mut Run) -> GameResult {
        Ok(())
    }

    /// Applies the rules to the events of the tick that has just run.
    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult;

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError>;

    /// The scripts' state that decides how the run goes on, for the state hash.
    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError>;

    /// What to save now, in the middle of a run.
    fn milestone(&self, _showing: &Showing) -> Option<Change> {
        None
    }

    /// Whether its seed is the day's, unless one is given.
    fn is_daily(&self) -> bool {
        false
    }

    /// The level that comes first among its levels, whatever that is called now.
    fn main_level(&self) -> Option<Mark> {
        None
    }

    /// What its results' `StartOver` button erases, once the player has agreed.
    fn start_over(&self, _level: &LevelKey) -> Option<Change> {
        None
    }

    /// Whether a player can go back to the last checkpoint.
    fn has_checkpoints(&self) -> bool {
        false
    }

    /// Whether its levels have no goal, so that surviving for long enough counts as a clear.
    fn is_endless(&self) -> bool {
        false
    }

    /// The kinds of perk that its runs can have.
    fn perk_kinds(&self) -> &'static [Kind] {
        &[]
    }

    /// Gives the player a perk of one of those kinds for the rest of a tuned run, at any tick.
    fn grant(&self, _graph: &mut Graph, _run: &mut Run, _perk: &PerkId) -> GameResult {
        Ok(())
    }

    /// Who plays a run, each with keys of their own. `None` in a mode for one player.
    fn seats(&self, _setup: &Setup) -> Option<Vec<Seat>> {
        None
    }

    /// What stays of a run that is over.
    fn keepsake(&self, _showing: &Showing) -> Option<Change> {
        None
    }

    /// `Some` if it has menus of its own in place of the level list.
    fn pages(&self) -> Option<&'static dyn Pages> {
        None
    }

    fn stall(&self) -> Option<&'static dyn StallPage> {
        None
    }

    /// `Some` if it is played on its HUD, one move at a time.
    fn board(&self) -> Option<&'static dyn Board> {
        None
    }

    fn screens(&self) -> Screens;

    /// How long the end of a run is shown before the results, in seconds.
    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError>;

    /// The line under a level's title in the level list, and whether it has been cleared.
    fn record(&self, save: &Save, level: &LevelKey) -> (String, bool);

    /// Cues what only a player sees and hears. It runs after each tick and must not affect the run.
    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        lab: Lab,
    ) -> GameResult;

    /// Fills in any of the mode's screens.
    fn show(&self, _panel: &mut Panel, _showing: &Showing) -> GameResult {
        Ok(())
    }

    /// What one of the mode's own buttons on the intro or results screen buys.
    fn purchase(&self, _button: &str, _showing: &Showing) -> Option<Change> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Lab {
    #[default]
    Closed,
    Open,
}

pub fn named(name: &str) -> Option<&'static dyn Mode> {
    crate::MODES
        .iter()
        .copied()
        .find(|mode| mode.name() == name)
}

/// The mode that a scene's root declares, with the level's card.
pub fn declared_in(graph: &Graph) -> Option<(&'static dyn Mode, LevelCard)> {
    crate::MODES
        .iter()
        .find_map(|&mode| Some((mode, mode.card(&graph[graph.get_root()])?)))
}

/// The level files in a mode's folder, in the order of their names, with numbers by value.
pub fn level_files(mode: &dyn Mode) -> Vec<PathBuf> {
    let mut files = scenes_in(Path::new(LEVELS_FOLDER).join(mode.name()));
    let main = mode.main_level();
    files.sort_by_cached_key(|path| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let digits: String = name.chars().take_while(char::is_ascii_digit).collect();
        (digits.parse().unwrap_or(u64::MAX), name)
    });
    let main = main.and_then(|it| it.find_in_project());
    files.sort_by_key(|file| Some(file) != main.as_ref());
    files
}
