//! Which board a run belongs on. The Descent reads no loadout, so everyone starts alike.

use rules::day::Day;
use rules::leaderboard::{BoardId, Ranked, RankedBy};
use rules::replay::{Contest, Replay, ReplayLevel};
use rules::seed::Seed;

/// The one level whose runs are ranked, by its first name. Its id is what counts.
pub const LEVEL: &str = "descent/1_descent";

/// The id in that level's `.meta` file, which a server does not have.
pub const LEVEL_ID: &str = "812e1b8d-128c-4d49-92ed-4d205433b040";

/// In metres. Two players may well make a shorter run with the very same inputs, and a server
/// would take the second for a copy.
pub const LEAST_RANKED: u64 = 50;

/// A day's runs compete for one best, and so do all the others.
pub fn terms(seed: Seed) -> String {
    Day::of_seed(seed).map_or_else(String::new, |day| day.to_string())
}

pub fn is_of_the_descent(replay: &Replay) -> bool {
    let ReplayLevel::Named(name) = &replay.level else {
        return false;
    };
    match replay.record.as_ref().and_then(|it| it.level_id.as_ref()) {
        Some(id) => id.0 == LEVEL_ID,
        None => name.to_string() == LEVEL,
    }
}

/// One board for each day.
pub struct DepthBoards;

impl Ranked for DepthBoards {
    fn by(&self) -> RankedBy {
        RankedBy::Depth
    }

    fn board_of(&self, replay: &Replay) -> Result<BoardId, String> {
        let too_short = format!("it ended before {LEAST_RANKED} m");
        let flaws = [
            (!is_of_the_descent(replay), "it is not a run of the Descent"),
            (
                replay.record.is_none(),
                "it was recorded by an earlier Keepsake",
            ),
            (
                replay.inputs.ticks() != u64::from(replay.result.ticks),
                "its time is not the length of its inputs",
            ),
            (
                replay.inputs.inputs().any(|input| input.switches.any()),
                "it used the lab",
            ),
            (replay.is_assisted(), "it was played at a slower game speed"),
            (replay.result.score < LEAST_RANKED, &too_short),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|(has, _)| *has) {
            return Err(flaw.into());
        }
        let day = Day::of_seed(replay.setup.seed).ok_or("its seed is no day's")?;
        Ok(BoardId::of_depth(day))
    }

    fn contest(&self, board: BoardId) -> Option<Contest> {
        Some(Contest::of(LEVEL, &terms(board.day.seed())))
    }
}
