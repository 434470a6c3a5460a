//! Turtle Run: an endless runner. The camera stands still, and the sea streams past it.

mod hero;
mod lane;
mod level;
mod scenery;
mod screens;
mod settings;
mod shell;
mod spawner;

pub use hero::Turtle;
pub use lane::Lane;
pub use level::TurtleLevel;
pub use scenery::Scenery;
pub use settings::TurtleSettings;
pub use shell::Shell;
pub use spawner::Spawner;

use crate::mode::{Lab, LevelCard, Mode, Screens, Showing, Standing};
use crate::recorded::Recorded;
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Run};
use crate::ui::Panel;
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::level::LevelKey;
use rules::run::Aid;
use rules::save::{Change, Save};
use rules::turtle::{self, FinishedRun};

pub struct TurtleRun;

impl Mode for TurtleRun {
    fn name(&self) -> &'static str {
        "turtle"
    }

    fn register(&self, constructors: &ScriptConstructorContainer) {
        constructors
            .add::<Lane>("Turtle Lane")
            .add::<Scenery>("Turtle Scenery")
            .add::<Shell>("Turtle Shell")
            .add::<Spawner>("Turtle Spawner")
            .add::<Turtle>("Turtle Hero")
            .add::<TurtleLevel>("Turtle Level")
            .add::<TurtleSettings>("Turtle Settings");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<TurtleLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        level::start(graph, run)
    }

    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        level::put_turtle(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        level::carry_on(graph, run, carry)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        level::judge(graph, run)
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
        serde_json::to_vec(&(level.swim(), turtle.steering(), spawner.spawns()))
            .map_err(GameError::user)
    }

    fn is_endless(&self) -> bool {
        true
    }

    fn milestone(&self, showing: &Showing) -> Option<Change> {
        let shells = TurtleLevel::of(showing.graph)
            .ok()?
            .shells(showing.graph)
            .ok()?;
        let shells: Vec<_> = shells.into_iter().map(|(_, terms)| terms).collect();
        let is_due = shells.iter().any(|it| showing.save.turtle.knows_by_row(it));
        is_due.then_some(Change::Turtle(turtle::Change::Identify(shells)))
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = TurtleLevel::of(showing.graph).ok()?;
        Some(Change::Turtle(turtle::Change::Run(FinishedRun {
            level: showing.level.clone(),
            coins: level.coins(showing.graph).ok()?,
            score: (!showing.run.is_tuned()).then(|| level.swim().score()),
            aid: showing.run.aid(),
        })))
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: Some(screens::INTRO),
            hud: screens::HUD,
            results: screens::GAME_OVER,
            lab: None,
        }
    }

    /// The freeze after a hit is part of the run.
    fn results_delay(&self, _graph: &Graph) -> Result<f32, GameError> {
        Ok(0.0)
    }

    fn record(&self, save: &Save, level: &LevelKey) -> (String, bool) {
        let line = match Aid::first(|aid| save.turtle.record(level, aid)) {
            None => "Not tried yet".into(),
            Some((Aid::Unaided, score)) => format!("High score {}", screens::figure(score)),
            Some((aid, score)) => aid.marked(screens::figure(score)),
        };
        (line, false)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        _lab: Lab,
    ) -> GameResult {
        let best = save.turtle.high_score(level, run.aid());
        level::decorate(graph, run, best, &save.turtle.worn)
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn purchase(&self, button: &str, showing: &Showing) -> Option<Change> {
        screens::purchase(button, showing)
    }
}

impl Recorded for TurtleRun {}
