//! Fills the library from one fixed seed.

use super::room::solved_room;
use super::scramble::scramble;
use super::{Grade, Library, Puzzle};
use crate::{Board, Orientation};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub const PER_GRADE: usize = 120;

const SEED: u64 = 1;
/// Longer walks than this are a chore in a room that is one of several.
const MOST_STEPS: usize = 170;

/// What a grade's puzzles are made from. They take each count of blocks and each band in turn.
struct Recipe {
    blocks: &'static [usize],
    pushes: &'static [RangeInclusive<u32>],
}

impl Recipe {
    fn of(grade: Grade) -> Self {
        match grade {
            Grade::Easy => Self {
                blocks: &[2, 2, 3],
                pushes: &[10..=12, 13..=16],
            },
            Grade::Medium => Self {
                blocks: &[2, 3, 3, 3, 4],
                pushes: &[15..=19, 20..=25],
            },
            Grade::Hard => Self {
                blocks: &[3, 4],
                pushes: &[25..=30, 27..=34, 31..=42],
            },
        }
    }
}

/// The same for all turns and mirror images of a room, whatever stands in it.
fn shape(board: &Board) -> Option<(i32, Vec<bool>)> {
    let shapes = Orientation::ALL.into_iter().map(|turn| {
        let turned = board.oriented(turn);
        (
            turned.width(),
            turned.squares().map(|at| turned.is_floor(at)).collect(),
        )
    });
    shapes.min()
}

/// The library's puzzles as they are made. No two share a room.
pub fn generate() -> impl Iterator<Item = Puzzle> {
    let (mut chance, mut shapes) = (Pcg32::seed_from_u64(SEED), BTreeSet::new());
    let orders = Grade::ALL
        .into_iter()
        .flat_map(|grade| (0..PER_GRADE).map(move |index| (grade, index)));
    orders.filter_map(move |(grade, index)| {
        let Recipe { blocks, pushes } = Recipe::of(grade);
        let (blocks, pushes) = (blocks[index % blocks.len()], &pushes[index % pushes.len()]);
        let tries = std::iter::repeat_with(|| {
            scramble(&solved_room(blocks, &mut chance)?, *pushes.end() as u8)
        });
        let suits = |puzzle: &Puzzle| {
            puzzle.grade == grade
                && pushes.contains(&puzzle.pushes)
                // Some block must be come back to, so it is never just one after another.
                && puzzle.switches as usize >= blocks
                && puzzle.solution.0.len() <= MOST_STEPS
        };
        tries
            .flatten()
            .filter(suits)
            .find(|puzzle| shapes.insert(shape(&puzzle.board)))
    })
}

/// Makes the library, easiest first, and tells `made` of each puzzle.
pub fn build(mut made: impl FnMut()) -> Library {
    let mut puzzles: Vec<_> = generate().inspect(|_| made()).collect();
    puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.pushes, puzzle.switches));
    Library { puzzles }
}
