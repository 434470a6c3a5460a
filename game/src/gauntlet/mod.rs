//! Gauntlet: a top-down dash in which you die fast, but your coins stay banked.

mod hero;
mod level;
mod perks;
mod screens;
mod settings;
mod stall;

pub use hero::{Hero, Pose};
pub use level::GauntletLevel;
pub use perks::Firings;
pub use settings::GauntletSettings;

use crate::mode::{Lab, LevelCard, Mode, Screens, Showing, Standing};
use crate::pages::StallPage;
use crate::recorded::{Recorded, pose_at_focus};
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Run};
use crate::ui::Panel;
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::course::Distance;
use rules::gauntlet::FinishedRun;
use rules::level::LevelKey;
use rules::perk::{Kind, PerkId};
use rules::replay::{self, Merit};
use rules::run::{Aid, Outcome, RunResult};
use rules::save::{Change, Save};

/// Gauntlet's screens and manual give lengths in px, at this many to the tile.
pub const PX_PER_TILE: f32 = 48.0;

pub struct Gauntlet;

impl Mode for Gauntlet {
    fn name(&self) -> &'static str {
        "gauntlet"
    }

    fn register(&self, constructors: &ScriptConstructorContainer) {
        constructors
            .add_declared::<GauntletLevel>("Gauntlet Level")
            .add_declared::<GauntletSettings>("Gauntlet Settings")
            .add_declared::<Hero>("Gauntlet Hero");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<GauntletLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        level::start(graph, run)
    }

    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        level::put_hero(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        level::carry_on(graph, run, carry)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        level::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let life = GauntletLevel::of(graph)?.life();
        Ok(Standing {
            outcome: life.outcome(),
            score: life.coins(),
            deaths: (life.outcome() == Some(Outcome::Died)).into(),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = GauntletLevel::of(graph)?;
        let hero = scripts::of::<Hero>(graph, level.hero())?;
        // With no perks, this is what every stored replay was hashed from.
        match level.runner().perks() {
            [] => serde_json::to_vec(&(level.life(), hero.boosts(), hero.facing())),
            _ => serde_json::to_vec(&(level.runner(), hero.boosts(), hero.facing())),
        }
        .map_err(GameError::user)
    }

    fn perk_kinds(&self) -> &'static [Kind] {
        &[Kind::Gauntlet]
    }

    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        level::lend(graph, run, perk)
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = GauntletLevel::of(showing.graph).ok()?;
        if showing.run.used_lab() || level.has_lent_perks() {
            return None;
        }
        let settled = level.settled(showing.run);
        let life = settled.life();
        let distance = if showing.run.is_tuned() {
            Distance::default()
        } else {
            life.furthest()
        };
        let run = FinishedRun {
            level: showing.level.clone(),
            coins: life.coins(),
            distance,
            aid: showing.run.aid(),
        };
        Some(match settled.perks() {
            [] => Change::GauntletRun(run),
            _ => Change::GauntletRunWithPerks(
                run,
                settled.keepsakes(&showing.run.perks().catalogue()),
            ),
        })
    }

    fn stall(&self) -> Option<&'static dyn StallPage> {
        Some(&stall::PerkStall)
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::SHOP,
            lab: Some(screens::LAB),
        }
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        let settings = GauntletLevel::of(graph)?.settings(graph)?;
        Ok(if Run::of(graph)?.used_lab() {
            *settings.lab_shop_delay_seconds
        } else {
            *settings.shop_delay_seconds
        })
    }

    fn record(&self, save: &Save, level: &LevelKey) -> (String, bool) {
        let record = |aid| save.gauntlet.record(level, aid);
        let clear = Aid::first(|aid| record(aid).filter(|&best| best >= Distance::GOAL));
        match (clear, Aid::first(record)) {
            (Some((aid, _)), _) => (aid.marked("Cleared"), true),
            (_, Some((aid, best))) => (aid.marked(format_args!("Best {}%", best.percent())), false),
            _ => ("Not tried yet".into(), false),
        }
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        lab: Lab,
    ) -> GameResult {
        level::decorate(graph, run, save.gauntlet.best(level, run.aid()), lab)
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn purchase(&self, button: &str, showing: &Showing) -> Option<Change> {
        screens::purchase(button, showing)
    }
}

impl Recorded for Gauntlet {
    fn merit(&self, graph: &Graph, result: RunResult) -> Merit {
        match GauntletLevel::of(graph) {
            Ok(level) if result.outcome != Outcome::Cleared => {
                Merit::Reached(level.life().furthest().thousandths().into())
            }
            _ => Merit::by_time(result),
        }
    }

    fn pose(&self, _: &Graph, run: &Run) -> Option<replay::Pose> {
        Some(pose_at_focus(run))
    }

    fn data_folders(&self) -> &'static [&'static str] {
        &[rules::perk::PERKS_FOLDER]
    }
}
