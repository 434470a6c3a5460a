//! The clear check of one of the dungeon's rooms: the bot plays it as each kind that it serves as.
//!
//! No stored proof counts. A dungeon is proved by bots, so they must be able to clear its rooms.

use super::gauge::ROOMS_SEEN;
use check::bot::Patience;
use check::headless::Headless;
use check::prove::{Attempt, impossible, verdict};
use dungeon::catalogue::Catalogue;
use dungeon::{DungeonLevel, Progress};
use dungeon_rules::layout::{Picks, Purpose};
use dungeon_rules::plan::Plan;
use fyrox::scene::graph::Graph;
use rules::proof::{self, Answer, ClearCheck, Prover};
use rules::run::Setup;
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use sim::problem::FileProblem;
use sim::{Level, Run};
use std::time::Duration;

/// A bot that is still in the room after this is stuck.
const LONGEST_STAY: u32 = 10 * 60 * TICKS_PER_SECOND;
/// Among this many plans, every kind of room comes at every depth with every pair of doors.
const PLANS_SEARCHED: u64 = 5000;

/// Gives the first kind that is not cleared, or else the last clear.
pub fn clear_check(
    headless: &mut Headless,
    level: &Level,
    purposes: &[Purpose],
    limit: Duration,
    progress: &mut dyn FnMut(proof::Progress),
) -> Result<ClearCheck, FileProblem> {
    let patience = &mut Patience::reporting_to(progress);
    patience.run_out_in(limit);
    let mut check = impossible("It serves as no kind of room.".into(), None);
    for &purpose in purposes {
        let Some(setup) = setup_for(headless, level, purpose)? else {
            let reason = format!(
                "No dungeon has a place for it as a {} room. Tick more depths, or add sockets.",
                purpose.name()
            );
            return Ok(impossible(reason, None));
        };
        let mut bot = crate::bot::bot();
        let choose = |graph: &Graph, _: &mut Patience| {
            let has_lost = DungeonLevel::of(graph).ok()?.wipes() > 0;
            (!has_lost && Run::of(graph).ok()?.tick() < LONGEST_STAY).then(|| bot(graph))
        };
        patience.start_over();
        let attempt = Attempt::play(headless, level, ROOMS_SEEN, setup, patience, choose)?;
        check = verdict(level, attempt, Prover::Bot, patience);
        if !matches!(check.answer, Answer::Cleared { .. }) {
            break;
        }
    }
    Ok(check)
}

/// A run in which the room is of this kind. The seed decides that.
fn setup_for(
    headless: &mut Headless,
    level: &Level,
    purpose: Purpose,
) -> Result<Option<Setup>, FileProblem> {
    let entries = Catalogue::of(&level.scene.graph).map_or(&[][..], Catalogue::entries);
    for seed in (0..PLANS_SEARCHED).map(Seed) {
        let plan = Plan::of(seed);
        let mut places = plan.rooms.iter().zip(Picks::of(&plan, entries).rooms);
        if places.any(|(room, pick)| pick.is_some() && Purpose::of(room) == Some(purpose)) {
            let setup = Setup::of_seed(seed);
            let run = headless.start(level, setup.clone())?;
            let here = Progress::of(run.graph()).and_then(|progress| progress.here());
            if here.and_then(Purpose::of) == Some(purpose) {
                return Ok(Some(setup));
            }
        }
    }
    Ok(None)
}
