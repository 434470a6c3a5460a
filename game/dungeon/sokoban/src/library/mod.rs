//! The dungeon's stock of block puzzles, and its file.

mod build;
mod room;
mod scramble;

pub use build::{PER_GRADE, build, generate};

use crate::{Board, Moves, Orientation};
use serde::{Deserialize, Serialize};
use std::fmt;

/// From the project's root.
pub const FILE: &str = "data/puzzles/library.xsb";

/// The largest board, walls included, before it is turned.
pub const MAX_WIDTH: i32 = 12;
pub const MAX_HEIGHT: i32 = 10;
pub const MAX_BLOCKS: usize = 4;

const HEADER: &str = "; Keepsake block library, format ";
const FORMAT: &str = "1";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// A switch weighs as much as two pushes: it shows that the blocks get in each other's way.
    pub fn of(pushes: u32, switches: u32) -> Self {
        match pushes + 2 * switches {
            ..=24 => Self::Easy,
            25..=41 => Self::Medium,
            _ => Self::Hard,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["easy", "medium", "hard"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    /// The fewest that solve it.
    pub pushes: u32,
    /// The fewest changes of block in a solution with the fewest pushes.
    pub switches: u32,
    pub grade: Grade,
    pub solution: Moves,
}

impl Puzzle {
    fn new(board: Board, solution: Moves) -> Self {
        let (pushes, switches) = (solution.pushes(), solution.switches());
        Self {
            board,
            pushes,
            switches,
            grade: Grade::of(pushes, switches),
            solution,
        }
    }

    pub fn oriented(&self, orientation: Orientation) -> Self {
        Self {
            board: self.board.oriented(orientation),
            solution: self.solution.oriented(orientation),
            ..*self
        }
    }

    fn parse(entry: &str) -> Result<Self, String> {
        let board: Board = entry.parse().map_err(|error| format!("{error}"))?;
        let field = |name: &str| {
            let value = entry
                .lines()
                .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
            value
                .map(str::trim)
                .ok_or(format!("it has no line for {name}"))
        };
        let solution = Moves::parse(field("Solution")?)
            .filter(|moves| moves.pushes() > 0 && board.is_solved_by(moves))
            .ok_or("its solution does not solve it")?;
        let size = (board.width(), board.height());
        if size.0 > MAX_WIDTH || size.1 > MAX_HEIGHT {
            return Err(format!("it is over {MAX_WIDTH} by {MAX_HEIGHT} squares"));
        }
        let puzzle = Self::new(board, solution);
        for (name, value) in puzzle.figures() {
            if field(name)? != value {
                return Err(format!("by its solution, {name} should be {value}"));
            }
        }
        Ok(puzzle)
    }

    fn figures(&self) -> [(&'static str, String); 3] {
        [
            ("Pushes", self.pushes.to_string()),
            ("Switches", self.switches.to_string()),
            ("Grade", self.grade.to_string()),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LibraryError {
    #[error("it is no block library; `keepsake puzzles build` makes one")]
    Header,
    #[error("it has format {0}, and this version of Keepsake reads format {FORMAT}")]
    Format(String),
    #[error("puzzle {number}: {reason}; `keepsake puzzles build` makes the library again")]
    Puzzle { number: usize, reason: String },
}

/// It prints as its file, which any Sokoban program can open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    pub puzzles: Vec<Puzzle>,
}

impl Library {
    /// Plays every stored solution, so a puzzle that is read can be finished.
    pub fn parse(bytes: &[u8]) -> Result<Self, LibraryError> {
        let text = crate::collection::decode(bytes);
        let format = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(HEADER));
        match format.ok_or(LibraryError::Header)?.trim() {
            FORMAT => {}
            other => return Err(LibraryError::Format(other.into())),
        }
        let puzzles = (1..)
            .zip(text.split("\n; Puzzle ").skip(1))
            .map(|(number, entry)| {
                Puzzle::parse(entry).map_err(|reason| LibraryError::Puzzle { number, reason })
            });
        Ok(Self {
            puzzles: puzzles.collect::<Result<_, _>>()?,
        })
    }

    /// In the file's order.
    pub fn graded(&self, grade: Grade) -> Vec<&Puzzle> {
        self.puzzles
            .iter()
            .filter(|puzzle| puzzle.grade == grade)
            .collect()
    }
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}{FORMAT}\n; Made by `keepsake puzzles build`.")?;
        for (number, puzzle) in (1..).zip(&self.puzzles) {
            writeln!(out, "\n; Puzzle {number}\n{}", puzzle.board)?;
            for (name, value) in puzzle.figures() {
                writeln!(out, "{name}: {value}")?;
            }
            writeln!(out, "Solution: {}", puzzle.solution)?;
        }
        Ok(())
    }
}
