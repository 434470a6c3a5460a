//! A board's number in the database: its day, its difficulty from 1, and its players.

use super::damaged;
use rules::day::Day;
use rules::leaderboard::BoardId;
use rules::party::Difficulty;
use rules::seed::Seed;

/// The numbers of a day's boards are less than this far above the day's own.
pub const PER_DAY: i64 = 100;

pub fn of_day(day: Day) -> i64 {
    day.seed().0 as i64 * PER_DAY
}

pub fn of(board: BoardId) -> i64 {
    of_day(board.day) + board.difficulty.pick([10, 20, 30]) + i64::from(board.players.get())
}

pub fn board(number: i64) -> sqlx::Result<BoardId> {
    let read = || {
        let digits = u64::try_from(number).ok()?;
        Some(BoardId {
            day: Day::of_seed(Seed(digits / 100))?,
            difficulty: *Difficulty::ALL.get((digits / 10 % 10).checked_sub(1)? as usize)?,
            players: ((digits % 10) as u8).try_into().ok()?,
        })
    };
    read().ok_or_else(|| damaged(format!("{number} is no board's number")))
}
