//! The Descent as the simulation has it.

use super::level::DescentLevel;
use super::{Piece, Season, Shrine, Stock, judging, stock};
use crate::Hero;
use gauntlet_rules::descent::{self, DepthBoards};
use rules::leaderboard::Ranked;
use rules::level::Mark;
use rules::perk::PerkId;
use rules::replay::{Pose, Split};
use rules::run::{Outcome, Setup};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Perked, Standing, Tunable};
use sim::recorded::{Recorded, pose_at_focus};
use sim::scripts::{self, prelude::*};
use sim::{Carry, Parts, Run};

pub struct Descent;

impl Mode for Descent {
    fn name(&self) -> &'static str {
        "descent"
    }

    fn title(&self) -> &'static str {
        "The Descent"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add_declared::<DescentLevel>("Descent Level")
            .add_declared::<Piece>("Descent Piece")
            .add_declared::<Season>("Descent Season")
            .add_declared::<Shrine>("Descent Shrine")
            .add_declared::<Stock>("Descent Stock");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<DescentLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        judging::start(graph, run)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        judging::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let level = DescentLevel::of(graph)?;
        Ok(Standing {
            outcome: level.life().outcome(),
            score: level.depth().into(),
            deaths: (level.life().outcome() == Some(Outcome::Died)).into(),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = DescentLevel::of(graph)?;
        let facing = scripts::of::<Hero>(graph, level.hero())?.facing();
        let state = (
            level.runner(),
            level.depth(),
            level.price_of_a_heart(),
            facing,
        );
        serde_json::to_vec(&state).map_err(GameError::user)
    }

    fn manner(&self) -> Manner {
        Manner {
            is_daily: true,
            is_endless: true,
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

    fn parts(&self) -> Option<&'static dyn Parts> {
        Some(&stock::Supplies)
    }
}

impl Tunable for Descent {
    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        judging::carry_on(graph, run, carry)
    }
}

/// It has no loadout, so nothing that a player has bought comes along.
impl Outfitted for Descent {
    fn main_level(&self) -> Option<Mark> {
        Some(Mark::of_name(descent::LEVEL))
    }
}

impl Perked for Descent {
    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        judging::grant(graph, run, perk)
    }
}

impl Recorded for Descent {
    fn terms(&self, setup: &Setup) -> Option<String> {
        Some(descent::terms(setup.seed))
    }

    fn splits(&self, graph: &Graph) -> Vec<Split> {
        let ticks = DescentLevel::of(graph).map(|it| it.state.floors_left.clone());
        let split = |(floor, ticks): (u32, _)| Split {
            name: format!("Floor {floor}"),
            ticks,
        };
        (1..).zip(ticks.unwrap_or_default()).map(split).collect()
    }

    fn pose(&self, graph: &Graph, run: &Run) -> Option<Pose> {
        Some(Pose {
            stage: DescentLevel::of(graph).ok()?.corridor().laps() as u8,
            ..pose_at_focus(run)
        })
    }

    fn ranked(&self) -> Option<&'static dyn Ranked> {
        Some(&DepthBoards)
    }

    fn offers_perks_of(&self) -> Option<&'static str> {
        Some(crate::mode::Gauntlet.name())
    }
}
