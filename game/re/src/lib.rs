//! /re/: a platformer in which every death leaves a body, and you need those bodies to get through.

mod carry;
mod crumble;
mod gate;
mod graveyard;
mod hero;
mod hint;
mod keeper;
mod keepsake;
mod keys;
mod lanterns;
mod level;
mod lives;
mod motion;
mod one_way;
mod pages;
mod passage;
pub mod piece;
mod plate;
mod row;
mod screens;
mod section;
mod seesaw;
mod start;
mod support;
pub mod sweep;
mod tracker;
pub mod way;
mod widgets;

pub use crumble::Crumble;
pub use gate::Gate;
pub use graveyard::Graveyard;
pub use hero::SquareHero;
pub use hint::BotHint;
pub use keepsake::Keepsake;
pub use level::ReLevel;
pub use one_way::OneWay;
pub use pages::SECTIONS;
pub use plate::Plate;
pub use seesaw::Seesaw;
pub use start::terrain_with_sky;

use keeper::{ReKeeper, begins_afresh};
use pixel::ui::{Needs, Panel};
use re_rules::{Journey, ReProgress};
use rules::level::LevelKey;
use rules::loadout::LoadoutFormat;
use rules::replay::{Merit, Pose};
use rules::run::{Outcome, RunResult, Setup};
use rules::save::Save;
use shell::pages::Pages;
use shell::presented::{Keeper, Presented, Screens};
use shell::showing::{Lab, Showing};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Standing, Tunable};
use sim::recorded::{Recorded, pose_at_focus};
use sim::scripts::prelude::*;
use sim::{Carry, Run, scripts};

pub struct Re;

impl Mode for Re {
    fn name(&self) -> &'static str {
        "re"
    }

    fn title(&self) -> &'static str {
        "/re/"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add_declared::<BotHint>("Re Bot Hint")
            .add_declared::<Crumble>("Re Crumble")
            .add_declared::<Gate>("Re Gate")
            .add_declared::<Graveyard>("Re Graveyard")
            .add_declared::<Keepsake>("Re Keepsake")
            .add_declared::<OneWay>("Re One Way")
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
            re_rules::score(deaths, level.coins())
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

    fn manner(&self) -> Manner {
        Manner {
            has_checkpoints: true,
            lets_things_sleep: true,
            ..Manner::default()
        }
    }

    fn tunable(&self) -> &dyn Tunable {
        self
    }

    fn recorded(&self) -> &dyn Recorded {
        self
    }

    fn outfitted(&self) -> &dyn Outfitted {
        self
    }
}

impl Tunable for Re {
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        start::move_start(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        carry::carry_on(graph, run, carry)
    }
}

impl Outfitted for Re {
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        const { &[LoadoutFormat::of::<Journey>()] }
    }

    fn for_playtest(&self, setup: Setup) -> Setup {
        match setup.loadout.get::<Journey>().is_alone {
            true => setup,
            false => Setup::of_seed(setup.seed),
        }
    }
}

impl Recorded for Re {
    fn revisions(&self) -> u32 {
        1
    }

    fn terms(&self, setup: &Setup) -> Option<String> {
        begins_afresh(setup).then(String::new)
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

    fn race_setup(&self, _own: Setup, ghost: &Setup) -> Setup {
        Setup::of_seed(ghost.seed)
    }
}

impl Presented for Re {
    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::RESULTS,
            lab: None,
        }
    }

    fn touch_controls(&self) -> Option<&'static str> {
        Some("data/ui/re/touch.ui")
    }

    fn needs(&self) -> &'static [Needs] {
        widgets::NEEDS
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*ReLevel::of(graph)?.results_delay_seconds)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        _: &mut Run,
        save: &Save,
        level: &LevelKey,
        _: Lab,
    ) -> GameResult {
        let explored = save.part::<ReProgress>().explored.get(level);
        explored.map_or(Ok(()), |it| keepsake::fade_those_found(graph, it))
    }

    fn terms_in_words(&self, setup: &Setup) -> Option<String> {
        let journey = setup.loadout.get::<Journey>();
        (journey.is_alone).then(|| format!("Section {} alone", journey.checkpoints.len() + 1))
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&pages::RePages)
    }

    fn tracker(&self) -> Option<&'static dyn shell::keepsakes::Tracker> {
        Some(&Self)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&ReKeeper)
    }
}
