//! A board's number in the database: its day, its difficulty from 1, and its players.
//! The board of depths has 4 in place of a difficulty.

use super::damaged;
use rules::day::Day;
use rules::leaderboard::{BoardId, RankedBy};
use rules::party::Difficulty;
use rules::seed::Seed;

/// The numbers of a day's boards are less than this far above the day's own.
pub const PER_DAY: i64 = 100;

const OF_DEPTH: i64 = 41;

pub fn of_day(day: Day) -> i64 {
    day.seed().0 as i64 * PER_DAY
}

pub fn of(board: BoardId) -> i64 {
    of_day(board.day)
        + match board.by {
            RankedBy::Time => board.difficulty.pick([10, 20, 30]) + i64::from(board.players.get()),
            RankedBy::Depth => OF_DEPTH,
        }
}

pub fn is_of_depth(number: i64) -> bool {
    number % PER_DAY == OF_DEPTH
}

pub fn board(number: i64) -> sqlx::Result<BoardId> {
    let read = || {
        let digits = u64::try_from(number).ok()?;
        let day = Day::of_seed(Seed(digits / 100))?;
        if is_of_depth(number) {
            return Some(BoardId::of_depth(day));
        }
        Some(BoardId {
            day,
            by: RankedBy::Time,
            difficulty: *Difficulty::ALL.get((digits / 10 % 10).checked_sub(1)? as usize)?,
            players: ((digits % 10) as u8).try_into().ok()?,
        })
    };
    read().ok_or_else(|| damaged(format!("{number} is no board's number")))
}
