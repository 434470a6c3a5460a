//! What the simulation needs from a mode, by job. The window and the tools each have traits of their own.

use crate::carry::Carry;
use crate::declared::ScriptList;
use crate::parts::{Parts, scenes_in};
use crate::recorded::Recorded;
use crate::run::Run;
use crate::space::Vec2;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{graph::Graph, node::Node};
use rules::input::Seat;
use rules::level::{LEVELS_FOLDER, Mark, Order};
use rules::loadout::LoadoutFormat;
use rules::perk::PerkId;
use rules::run::{Outcome, Setup};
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

/// The rules of a run. A mode holds no state: a run's is in its scene's scripts, where a reload keeps it.
pub trait Mode: Sync {
    /// Its word on the command line, and its folder of levels.
    fn name(&self) -> &'static str;

    /// What players call it.
    fn title(&self) -> &'static str;

    fn register(&self, scripts: &ScriptList);

    /// `Some` if this root node declares a level of this mode.
    fn card(&self, root: &Node) -> Option<LevelCard>;

    /// Readies a level for tick 0, or says what the designer must fix.
    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String>;

    /// Corrects what the physics has just done. It runs before `judge`, and also once the run is over.
    fn follow_up_physics(&self, _graph: &mut Graph, _run: &mut Run) -> GameResult {
        Ok(())
    }

    /// Applies the rules to the events of the tick that has just run.
    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult;

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError>;

    /// The scripts' state that decides how the run goes on, for the state hash.
    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError>;

    fn manner(&self) -> Manner {
        Manner::default()
    }

    fn tunable(&self) -> &dyn Tunable {
        &Plain
    }

    fn recorded(&self) -> &dyn Recorded {
        &Plain
    }

    fn outfitted(&self) -> &dyn Outfitted {
        &Plain
    }

    /// `Some` if its runs can have perks.
    fn perked(&self) -> Option<&dyn Perked> {
        None
    }

    /// `Some` if its levels are assembled from prefabs that no file lists.
    fn parts(&self) -> Option<&'static dyn Parts> {
        None
    }
}

/// How a mode differs from a level that is played once, in real time, from its start to its goal.
#[derive(Clone, Debug, Default)]
pub struct Manner {
    /// Its seed is the day's, unless one is given.
    pub is_daily: bool,
    /// Its levels have no goal, so surviving for long enough counts as a clear.
    pub is_endless: bool,
    /// A tick is one move.
    pub is_turn_based: bool,
    /// A player can go back to the last checkpoint.
    pub has_checkpoints: bool,
    /// Far things may [sleep](crate::Whole), because its rules look only as far as
    /// [`Attention::Nearby`](crate::declared::Attention::Nearby) allows.
    pub lets_things_sleep: bool,
}

/// What a designer's Play button and live tuning need.
pub trait Tunable {
    /// Makes a level that is ready for tick 0 start at `place`, or as near to it as the hero can be.
    fn move_start(&self, _graph: &mut Graph, _run: &mut Run, _place: Vec2) -> GameResult {
        Ok(())
    }

    /// Takes the root script's state, and the hero's place, from a run in an earlier version of the
    /// level. The other scripts have got theirs by now. A root whose state holds no handles needs
    /// no more than this.
    fn carry_on(&self, graph: &mut Graph, _run: &mut Run, carry: &Carry) -> GameResult {
        carry.root(graph)
    }
}

/// What a run starts with.
pub trait Outfitted {
    /// The parts of a loadout that it reads. A run has no others.
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        &[]
    }

    /// The same run for a playtest, which begins at the beginning.
    fn for_playtest(&self, setup: Setup) -> Setup {
        setup
    }

    /// Who plays a run, each with keys of their own. `None` in a mode for one player.
    fn seats(&self, _setup: &Setup) -> Option<Vec<Seat>> {
        None
    }

    /// The level that comes first among its levels, whatever that is called now.
    fn main_level(&self) -> Option<Mark> {
        None
    }
}

pub trait Perked {
    /// Gives the player one of this mode's perks for the rest of a tuned run, at any tick.
    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult;
}

/// Does each optional job in the usual way.
struct Plain;

impl Tunable for Plain {}
impl Recorded for Plain {}
impl Outfitted for Plain {}

pub fn levels_folder(mode: &dyn Mode) -> PathBuf {
    Path::new(LEVELS_FOLDER).join(mode.name())
}

/// The level files in a mode's folder, in the menu's [`Order`]. If that cannot be read, which
/// `keepsake check` reports, they are in the order of their names.
pub fn level_files(mode: &dyn Mode) -> Vec<PathBuf> {
    let folder = levels_folder(mode);
    let mut files = (Order::read(&folder).unwrap_or_default()).arrange(scenes_in(&folder));
    let main = mode.outfitted().main_level();
    let main = main.and_then(|it| it.find_in_project());
    files.sort_by_key(|file| Some(file) != main.as_ref());
    files
}
