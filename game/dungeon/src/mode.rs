//! The dungeon as the simulation has it.

use crate::{boons, challenge, flow, journey, recorded};
use dungeon_fight as fight;
use dungeon_rules::Loadout;
use dungeon_rules::board::DAILY_LEVEL;
use dungeon_screens::sight;
use dungeon_stage::{Door, DungeonLevel, Progress, catalogue, party};
use dungeon_trials::{course, puzzle};
use rules::input::Seat;
use rules::level::Mark;
use rules::loadout::LoadoutFormat;
use rules::perk::PerkId;
use rules::run::{Outcome, Setup};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Perked, Standing, Tunable};
use sim::recorded::Recorded;
use sim::scripts::prelude::*;
use sim::{Carry, Run, scripts};

pub struct Dungeon;

impl Mode for Dungeon {
    fn name(&self) -> &'static str {
        "dungeon"
    }

    fn title(&self) -> &'static str {
        "Dungeon"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add_all(dungeon_stage::register)
            .add_all(dungeon_trials::register)
            .add_all(fight::register)
            .add::<sight::Cutaway>("Dungeon Cutaway");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<DungeonLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn parts(&self) -> Option<&'static dyn sim::Parts> {
        Some(&catalogue::Rooms(&Self))
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        flow::start(graph, run).map_err(|error| error.kind.to_string())
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        challenge::judge(graph, run)?;
        journey::judge(graph)?;
        flow::judge(graph, run)?;
        boons::apply(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let level = DungeonLevel::of(graph)?;
        Ok(Standing {
            outcome: level.is_cleared().then_some(Outcome::Cleared),
            score: level.rooms_solved().into(),
            deaths: party::downs(graph),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = DungeonLevel::of(graph)?;
        let doors: Vec<_> = scripts::all::<Door>(graph)
            .map(|(_, door)| door.state())
            .collect();
        let state = (
            (level.stay(), level.rooms_solved(), level.room().is_solved()),
            doors,
            Progress::of(graph),
            party::heroes(graph)
                .map(|(_, hero)| hero.digest())
                .collect::<Vec<_>>(),
            course::digest(graph),
            fight::digest(graph),
            puzzle::digest(graph),
        );
        serde_json::to_vec(&state).map_err(GameError::user)
    }

    fn manner(&self) -> Manner {
        Manner {
            is_daily: true,
            ..Manner::default()
        }
    }

    fn tunable(&self) -> &dyn Tunable {
        self
    }

    fn recorded(&self) -> &dyn Recorded {
        &recorded::Replays
    }

    fn outfitted(&self) -> &dyn Outfitted {
        self
    }

    fn perked(&self) -> Option<&dyn Perked> {
        Some(self)
    }
}

impl Perked for Dungeon {
    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        boons::give(graph, run, perk)
    }
}

impl Tunable for Dungeon {
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        flow::move_start(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        journey::carry_on(graph, carry.old)?;
        flow::carry_on(graph, run, carry)
    }
}

impl Outfitted for Dungeon {
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        const { &[LoadoutFormat::of::<Loadout>()] }
    }

    fn main_level(&self) -> Option<Mark> {
        Some(Mark::of_name(DAILY_LEVEL))
    }

    fn seats(&self, setup: &Setup) -> Option<Vec<Seat>> {
        let loadout = Loadout::of(setup);
        Some(match &loadout.resume {
            Some(bookmark) => bookmark.heroes.iter().map(|&(seat, _)| seat).collect(),
            None => loadout.party.seats().collect(),
        })
    }
}
