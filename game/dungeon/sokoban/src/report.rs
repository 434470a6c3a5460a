//! What `keepsake puzzles` prints, as JSON or for people.

use crate::{Board, BoardError, Grade, Library, Limit, Limits, Outcome};
use serde::Serialize;
use std::fmt;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Unsolvable,
    /// Out of time or of memory.
    Timeout,
    Invalid,
}

/// How one board of a file went.
#[derive(Clone, Debug, Serialize)]
pub struct Attempt {
    /// Counts from 1.
    pub level: usize,
    pub status: Status,
    pub pushes: Option<u32>,
    pub moves: Option<String>,
    pub seconds: f64,
    /// Why it is invalid, or which limit it met.
    pub reason: Option<String>,
}

impl Attempt {
    pub fn on(level: usize, board: Result<Board, BoardError>, limits: Limits) -> Self {
        let started = Instant::now();
        let (status, moves, reason) = match board.map(|board| crate::solve(&board, limits)) {
            Ok(Outcome::Solved(moves)) => (Status::Solved, Some(moves), None),
            Ok(Outcome::Unsolvable) => (Status::Unsolvable, None, None),
            Ok(Outcome::Stopped(limit)) => (Status::Timeout, None, Some(explain(limit, limits))),
            Err(error) => (Status::Invalid, None, Some(error.to_string())),
        };
        Self {
            level,
            status,
            pushes: moves.as_ref().map(|moves| moves.pushes()),
            moves: moves.map(|moves| moves.to_string()),
            seconds: started.elapsed().as_micros() as f64 / 1e6,
            reason,
        }
    }
}

fn explain(limit: Limit, limits: Limits) -> String {
    match limit {
        Limit::Time => format!(
            "out of time, at {} s",
            limits.time.unwrap_or_default().as_secs_f64()
        ),
        Limit::Memory => format!("out of memory, at {} MiB", limits.bytes >> 20),
        Limit::Size => {
            "out of memory: the solver holds a floor of at most 255 by 256 squares".into()
        }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, seconds, .. } = self;
        let status = ["solved", "unsolvable", "timeout", "invalid"][self.status as usize];
        let detail = match (self.pushes, &self.moves) {
            (Some(1), Some(moves)) => format!("1 push: {moves}"),
            (Some(pushes), Some(moves)) => format!("{pushes} pushes: {moves}"),
            _ => self.reason.clone().unwrap_or_default(),
        };
        out.write_str(format!("{level:>4}  {status:<10} {seconds:>7.3} s  {detail}").trim_end())
    }
}

/// One line that sums up a file.
pub fn summary(attempts: &[Attempt]) -> String {
    let count = |status| attempts.iter().filter(|one| one.status == status).count();
    format!(
        "{} of {} solved, {} unsolvable, {} timed out, {} invalid, in {:.2} s.",
        count(Status::Solved),
        attempts.len(),
        count(Status::Unsolvable),
        count(Status::Timeout),
        count(Status::Invalid),
        attempts.iter().map(|one| one.seconds).sum::<f64>(),
    )
}

/// One puzzle of the library.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub board: String,
    pub pushes: u32,
    pub switches: u32,
    pub grade: Grade,
}

impl Library {
    pub fn listings(&self) -> Vec<Listing> {
        let listings = self.puzzles.iter().map(|puzzle| Listing {
            board: puzzle.board.to_string(),
            pushes: puzzle.pushes,
            switches: puzzle.switches,
            grade: puzzle.grade,
        });
        listings.collect()
    }

    /// Every board with its figures, but with no solution to spoil it.
    pub fn catalogue(&self) -> String {
        let entries = (1..).zip(self.listings()).map(|(number, listing)| {
            let Listing {
                board,
                pushes,
                switches,
                grade,
            } = listing;
            format!("; {number}: {grade}, {pushes} pushes, {switches} switches\n{board}\n\n")
        });
        entries.collect()
    }

    pub fn summary(&self) -> String {
        let [easy, medium, hard] = Grade::ALL.map(|grade| self.graded(grade).len());
        format!(
            "{} puzzles: {easy} easy, {medium} medium, {hard} hard.",
            self.puzzles.len()
        )
    }
}
