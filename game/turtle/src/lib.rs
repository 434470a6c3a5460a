//! Turtle Run: an endless runner. The camera stands still, and the sea streams past it.

mod current;
mod deeds;
mod goals;
mod hero;
mod keeper;
mod lane;
mod level;
mod pattern;
mod scenery;
mod screens;
mod settings;
mod shop;
mod spawner;
mod stock;
mod swerve;
mod swimming;
mod tracker;
mod widgets;

pub use current::{Current, Sea};
pub use goals::{GOALS_FILE, Goal, Goals};
pub use hero::Turtle;
pub use lane::Lane;
pub use level::TurtleLevel;
pub use pattern::{PATTERNS_FOLDER, Pattern};
pub use scenery::Scenery;
pub use settings::TurtleSettings;
pub use shop::Shell;
pub use spawner::Spawner;
pub use stock::{Stock, patterns_of, sea_for};
pub use swerve::Swerve;

use keeper::TurtleKeeper;
use pixel::ui::{Needs, Panel};
use rules::level::LevelKey;
use rules::loadout::LoadoutFormat;
use rules::run::Setup;
use rules::save::Save;
use shell::presented::{Keeper, Presented, Screens};
use shell::showing::{Lab, Showing};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Standing, Tunable};
use sim::scripts::prelude::*;
use sim::{Carry, Parts, Run, scripts};
use turtle_rules::{TurtleLoadout, TurtleProgress};

pub struct TurtleRun;

impl Mode for TurtleRun {
    fn name(&self) -> &'static str {
        "turtle"
    }

    fn title(&self) -> &'static str {
        "Turtle Run"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add_declared::<Current>("Turtle Current")
            .add_declared::<Goal>("Turtle Goal")
            .add_declared::<Goals>("Turtle Goals")
            .add_declared::<Lane>("Turtle Lane")
            .add_declared::<Pattern>("Turtle Pattern")
            .add_declared::<Stock>("Turtle Stock")
            .add_declared::<Swerve>("Turtle Swerve")
            .add_declared::<Scenery>("Turtle Scenery")
            .add_declared::<Shell>("Turtle Shell")
            .add_declared::<Spawner>("Turtle Spawner")
            .add_declared::<Turtle>("Turtle Hero")
            .add_declared::<TurtleLevel>("Turtle Level")
            .add_declared::<TurtleSettings>("Turtle Settings");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<TurtleLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        swimming::start(graph, run)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        swimming::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let swim = TurtleLevel::of(graph)?.swim();
        Ok(Standing {
            outcome: swim.outcome(),
            score: swim.score(),
            deaths: swim.is_hit().into(),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = TurtleLevel::of(graph)?;
        let turtle = scripts::of::<Turtle>(graph, level.turtle())?;
        let spawner = scripts::of::<Spawner>(graph, level.spawner())?;
        let (swim, steering) = (level.swim(), turtle.steering());
        let state = match level.current() {
            Some(current) => {
                let dealer = scripts::of::<Current>(graph, current)?.dealer();
                serde_json::to_vec(&(swim, steering, dealer, level.state.tally.lookout))
            }
            None => serde_json::to_vec(&(swim, steering, spawner.spawns())),
        };
        state.map_err(GameError::user)
    }

    fn manner(&self) -> Manner {
        Manner {
            is_endless: true,
            ..Manner::default()
        }
    }

    fn parts(&self) -> Option<&'static dyn Parts> {
        Some(&stock::Supplies)
    }

    fn tunable(&self) -> &dyn Tunable {
        self
    }

    fn outfitted(&self) -> &dyn Outfitted {
        self
    }
}

impl Tunable for TurtleRun {
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        swimming::put_turtle(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        swimming::carry_on(graph, run, carry)
    }
}

impl Outfitted for TurtleRun {
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        const { &[LoadoutFormat::of::<TurtleLoadout>()] }
    }

    /// A playtest keeps to the base loadout, so the seed gives each retry other obstacles.
    fn for_playtest(&self, setup: Setup) -> Setup {
        let TurtleLoadout { earlier_runs } = setup.loadout.get();
        Setup::of_seed(setup.seed.plus(earlier_runs))
    }
}

/// The freeze after a hit is part of the run, so the results have no delay.
impl Presented for TurtleRun {
    fn screens(&self) -> Screens {
        Screens {
            intro: Some(screens::INTRO),
            hud: screens::HUD,
            results: screens::GAME_OVER,
            lab: None,
        }
    }

    fn touch_controls(&self) -> Option<&'static str> {
        Some("data/ui/turtle/touch.ui")
    }

    fn needs(&self) -> &'static [Needs] {
        widgets::NEEDS
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        _: Lab,
    ) -> GameResult {
        let progress = save.part::<TurtleProgress>();
        deeds::cheer(graph, run, progress)?;
        swimming::decorate(
            graph,
            run,
            progress.high_score(level, run.aid()),
            &progress.worn,
        )
    }

    fn tracker(&self) -> Option<&'static dyn shell::keepsakes::Tracker> {
        Some(&Self)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&TurtleKeeper)
    }
}
