//! /re/: a platformer in which every death leaves a body, and you need those bodies to get through.

mod carry;
mod gate;
mod graveyard;
mod hero;
mod hint;
mod lanterns;
mod level;
mod lives;
mod motion;
mod passage;
mod plate;
mod screens;
mod seesaw;
mod start;
mod support;
pub mod sweep;
pub mod way;

pub use gate::Gate;
pub use graveyard::Graveyard;
pub use hero::SquareHero;
pub use hint::BotHint;
pub use level::ReLevel;
pub use plate::Plate;
pub use seesaw::Seesaw;
pub use start::terrain_with_sky;

use crate::mode::{Lab, LevelCard, Mode, Screens, Showing, Standing};
use crate::recorded::{Recorded, pose_at_focus};
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Run};
use crate::ui::Panel;
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::level::LevelKey;
use rules::re::{self, Best};
use rules::replay::{Merit, Pose};
use rules::run::{Outcome, RunResult, Setup};
use rules::save::{Change, Save};

pub struct Re;

impl Mode for Re {
    fn name(&self) -> &'static str {
        "re"
    }

    fn register(&self, constructors: &ScriptConstructorContainer) {
        constructors
            .add_declared::<BotHint>("Re Bot Hint")
            .add_declared::<Gate>("Re Gate")
            .add_declared::<Graveyard>("Re Graveyard")
            .add_declared::<Plate>("Re Plate")
            .add_declared::<ReLevel>("Re Level")
            .add_declared::<Seesaw>("Re Seesaw")
            .add_declared::<SquareHero>("Re Hero");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<ReLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        start::start(graph, run)
    }

    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        start::move_start(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        carry::carry_on(graph, run, carry)
    }

    fn follow_up_physics(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        motion::follow_up(graph, run)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        lives::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let level = ReLevel::of(graph)?;
        let deaths = level.journey().deaths;
        let score = if level.is_cleared() {
            re::score(deaths, level.coins())
        } else {
            0
        };
        Ok(Standing {
            outcome: (level.is_cleared().then_some(Outcome::Cleared))
                .or(level::state(graph)?.is_hopeless.then_some(Outcome::Died)),
            score,
            deaths,
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = ReLevel::of(graph)?;
        let hero = scripts::of::<SquareHero>(graph, level.hero())?;
        serde_json::to_vec(&(level.journey().bare(), level.coins(), hero.state()))
            .map_err(GameError::user)
    }

    fn milestone(&self, showing: &Showing) -> Option<Change> {
        let (state, level) = (level::state(showing.graph).ok()?, showing.level.clone());
        let journey = re::Journey {
            aid: showing.run.aid(),
            ..state.journey.clone()
        };
        let saved = showing.save.re.journeys.get(showing.level);
        let last_saved = saved.and_then(|saved| saved.checkpoints.last());
        let is_trapped = last_saved.is_some_and(|last| lanterns::is_out(showing.graph, last));
        // A race begins afresh, and must not cost the player a journey that has got further.
        let is_behind = self.terms(showing.run.setup()).is_some()
            && saved.is_some_and(|saved| saved.checkpoints.len() > journey.checkpoints.len());
        if state.chances.is_in_doubt() || saved == Some(&journey) || is_behind && !is_trapped {
            return None;
        }
        match journey.checkpoints.is_empty() {
            true => is_trapped.then_some(re::Change::StartedOver(level)),
            false => Some(re::Change::Travelled(level, journey)),
        }
        .map(Change::Re)
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = ReLevel::of(showing.graph).ok()?;
        let (key, deaths) = (showing.level.clone(), level.journey().deaths);
        match (level.is_cleared(), showing.run.is_tuned()) {
            (false, _) => self.milestone(showing),
            (true, true) => Some(Change::Re(re::Change::StartedOver(key))),
            (true, false) => Some(Change::Re(re::Change::Cleared(
                key,
                Best {
                    deaths,
                    medal: level.par().medal(deaths),
                },
                showing.run.aid(),
            ))),
        }
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::RESULTS,
            lab: None,
        }
    }

    fn has_checkpoints(&self) -> bool {
        true
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*ReLevel::of(graph)?.results_delay_seconds)
    }

    fn record(&self, save: &Save, level: &LevelKey) -> (String, bool) {
        screens::record(&save.re, level)
    }

    fn decorate(&self, _: &mut Graph, _: &mut Run, _: &Save, _: &LevelKey, _: Lab) -> GameResult {
        Ok(())
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn start_over(&self, level: &LevelKey) -> Option<Change> {
        Some(Change::Re(re::Change::StartedOver(level.clone())))
    }
}

impl Recorded for Re {
    fn revisions(&self) -> u32 {
        1
    }

    fn terms(&self, setup: &Setup) -> Option<String> {
        (setup.loadout.re == re::Journey::default()).then(String::new)
    }

    fn merit(&self, graph: &Graph, result: RunResult) -> Merit {
        match ReLevel::of(graph) {
            Ok(level) if !level.is_cleared() => {
                Merit::Reached(level.journey().checkpoints.len() as u64)
            }
            _ => Merit::by_deaths(result),
        }
    }

    fn pose(&self, _: &Graph, run: &Run) -> Option<Pose> {
        Some(pose_at_focus(run))
    }

    fn race_setup(&self, mut own: Setup, ghost: &Setup) -> Setup {
        (own.seed, own.loadout.re) = (ghost.seed, re::Journey::default());
        own
    }
}
