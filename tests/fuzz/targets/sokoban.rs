//! Sokoban files, and the dungeon's library of block puzzles.
#![no_main]

use sokoban::{Board, Direction, Library, Limits, Orientation, Outcome, read_boards, solve};
use std::collections::{HashSet, VecDeque};
use std::time::Duration;

/// A few bytes of run-length text can hold many boards of a million squares each.
const MOST_BOARDS: usize = 3;
const MOST_SQUARES: i32 = 2_000;
const MOST_POSITIONS: usize = 300;
const LIMITS: Limits = Limits {
    time: Some(Duration::from_millis(5)),
    bytes: 16 << 20,
};

/// By trying every step. The outer `None` is for a board with too many positions.
fn fewest_pushes(board: &Board) -> Option<Option<u32>> {
    let (mut open, mut seen) = (VecDeque::from([(board.clone(), 0)]), HashSet::new());
    while let Some((board, pushes)) = open.pop_front() {
        if board.is_solved() {
            return Some(Some(pushes));
        }
        if seen.len() > MOST_POSITIONS {
            return None;
        }
        if !seen.insert((board.player(), board.blocks().to_vec())) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = board.clone();
            match next.step(direction) {
                Some(step) if step.pushes => open.push_back((next, pushes + 1)),
                Some(_) => open.push_front((next, pushes)),
                None => {}
            }
        }
    }
    Some(None)
}

fn check(board: &Board) {
    assert!(!board.blocks().is_empty() && board.blocks().len() == board.goals().len());
    assert!(board.is_floor(board.player()));
    if board.width() * board.height() > MOST_SQUARES {
        return;
    }
    let pushes = match solve(board, LIMITS) {
        Outcome::Solved(moves) => {
            let turn = Orientation::ALL[moves.0.len() % Orientation::ALL.len()];
            assert!(board.is_solved_by(&moves));
            assert!(board.oriented(turn).is_solved_by(&moves.oriented(turn)));
            Some(moves.pushes())
        }
        Outcome::Unsolvable => None,
        Outcome::Stopped(_) => return,
    };
    assert!(fewest_pushes(board).is_none_or(|fewest| fewest == pushes));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8]| read_boards(bytes).take(MOST_BOARDS).collect::<Vec<_>>();
    let boards = read(bytes);
    for variant in fuzz::as_saved_on_windows(bytes) {
        assert_eq!(read(&variant), boards);
    }
    boards.iter().flatten().for_each(check);

    if let Ok(library) = Library::parse(bytes) {
        let written = library.to_string();
        assert_eq!(Library::parse(written.as_bytes()), Ok(library));
    }
});
