//! Gauntlet as the simulation has it.

use crate::hero::Hero;
use crate::level::{self, GauntletLevel};
use crate::settings::GauntletSettings;
use gauntlet_rules::{CarriedPerks, Upgrades};
use rules::loadout::LoadoutFormat;
use rules::perk::PerkId;
use rules::replay::{self, Merit};
use rules::run::{Outcome, RunResult};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Perked, Standing, Tunable};
use sim::recorded::{Recorded, pose_at_focus};
use sim::scripts::{self, prelude::*};
use sim::{Carry, Run};

pub struct Gauntlet;

impl Mode for Gauntlet {
    fn name(&self) -> &'static str {
        "gauntlet"
    }

    fn title(&self) -> &'static str {
        "Gauntlet"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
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

    fn manner(&self) -> Manner {
        Manner {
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

    fn perked(&self) -> Option<&dyn Perked> {
        Some(self)
    }
}

impl Tunable for Gauntlet {
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        level::put_hero(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        level::carry_on(graph, run, carry)
    }
}

impl Outfitted for Gauntlet {
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        const {
            &[
                LoadoutFormat::of::<Upgrades>(),
                LoadoutFormat::of::<CarriedPerks>(),
            ]
        }
    }
}

impl Perked for Gauntlet {
    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        level::lend(graph, run, perk)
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

    fn offers_perks_of(&self) -> Option<&'static str> {
        Some(self.name())
    }
}
