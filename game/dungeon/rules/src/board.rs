//! Which board a run belongs on.

use crate::{Loadout, Outing};
use rules::day::Day;
use rules::leaderboard::{BoardId, Ranked, RankedBy};
use rules::replay::{Contest, Replay, ReplayLevel};
use rules::run::{Outcome, Setup};

/// The one level whose runs are ranked, by its first name. Its id is what counts.
pub const DAILY_LEVEL: &str = "dungeon/1_daily";

/// The id in that level's `.meta` file, which a server does not have.
pub const DAILY_LEVEL_ID: &str = "eda6d2ca-c2e1-4403-b488-1e7235985e69";

/// Why a replay belongs on no board, whether or not it verifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unranked {
    #[error("it was recorded by an earlier Keepsake")]
    OldFormat,
    #[error("its loadout is damaged")]
    DamagedLoadout,
    #[error("it is not a run of the daily dungeon")]
    OtherLevel,
    #[error("its seed is no day's")]
    NoDay,
    #[error("it is a single room, not the whole dungeon")]
    Part,
    #[error("it was left and resumed")]
    Resumed,
    #[error("it did not clear the dungeon")]
    NotCleared,
    #[error("it used the lab")]
    Lab,
    #[error("it was played at a slower game speed")]
    Assisted,
    #[error("its time is not the length of its inputs")]
    WrongTime,
}

/// By what the replay claims. Only playing it tells whether that is true.
pub fn board_of(replay: &Replay) -> Result<BoardId, Unranked> {
    let loadout: Loadout = (replay.setup.loadout.try_get()).or(Err(Unranked::DamagedLoadout))?;
    let uses_lab = || replay.inputs.inputs().any(|input| input.switches.any());
    let flaws = [
        (!is_of_the_daily_level(replay), Unranked::OtherLevel),
        (replay.record.is_none(), Unranked::OldFormat),
        (loadout.outing != Outing::Whole, Unranked::Part),
        (loadout.resume.is_some(), Unranked::Resumed),
        (
            replay.result.outcome != Outcome::Cleared,
            Unranked::NotCleared,
        ),
        (
            replay.inputs.ticks() != u64::from(replay.result.ticks),
            Unranked::WrongTime,
        ),
        (uses_lab(), Unranked::Lab),
        (replay.is_assisted(), Unranked::Assisted),
    ];
    if let Some((_, flaw)) = flaws.into_iter().find(|(has, _)| *has) {
        return Err(flaw);
    }
    Ok(BoardId {
        day: Day::of_seed(replay.setup.seed).ok_or(Unranked::NoDay)?,
        difficulty: loadout.difficulty,
        players: loadout.party,
        by: RankedBy::Time,
    })
}

fn is_of_the_daily_level(replay: &Replay) -> bool {
    let ReplayLevel::Named(name) = &replay.level else {
        return false;
    };
    match replay.record.as_ref().and_then(|it| it.level_id.as_ref()) {
        Some(id) => id.0 == DAILY_LEVEL_ID,
        None => name.to_string() == DAILY_LEVEL,
    }
}

fn loadout_of(board: BoardId) -> Loadout {
    Loadout {
        party: board.players,
        difficulty: board.difficulty,
        ..Loadout::default()
    }
}

/// How each run on a board starts.
pub fn setup_of(board: BoardId) -> Setup {
    loadout_of(board).setup(board.day.seed())
}

/// What a board's runs have in common in the player's own library.
pub fn contest_of(board: BoardId) -> Option<Contest> {
    let terms = loadout_of(board).terms(board.day.seed())?;
    Some(Contest::of(DAILY_LEVEL, &terms))
}

/// One board for each day, difficulty and size of party.
pub struct DailyBoards;

impl Ranked for DailyBoards {
    fn board_of(&self, replay: &Replay) -> Result<BoardId, String> {
        board_of(replay).map_err(|cause| cause.to_string())
    }

    fn contest(&self, board: BoardId) -> Option<Contest> {
        contest_of(board)
    }
}
