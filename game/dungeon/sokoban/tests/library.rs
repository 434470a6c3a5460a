//! The library that ships.
#![cfg(test)]

use sokoban::{
    Board, Grade, Library, LibraryError, Limits, Moves, Orientation, Outcome, library, solve,
};
use std::collections::HashSet;

const TEXT: &str = include_str!("../../../../data/puzzles/library.xsb");

fn shipped() -> Library {
    Library::parse(TEXT.as_bytes()).unwrap()
}

#[test]
fn it_has_enough_of_each_grade_and_length() {
    let library = shipped();
    assert!(library.puzzles.len() >= 300);
    assert!(
        Grade::ALL
            .iter()
            .all(|&grade| library.graded(grade).len() >= 60)
    );
    let pushes = library.puzzles.iter().map(|puzzle| puzzle.pushes);
    assert_eq!(pushes.clone().min(), Some(10));
    assert!(pushes.max() > Some(30));
}

#[test]
fn the_solver_confirms_every_count_in_every_orientation() {
    for puzzle in shipped().puzzles {
        for turn in Orientation::ALL {
            let turned = puzzle.oriented(turn);
            assert!(turned.board.is_solved_by(&turned.solution));
            let Outcome::Solved(moves) = solve(&turned.board, Limits::default()) else {
                panic!("unsolved:\n{}", turned.board);
            };
            assert_eq!(moves.pushes(), puzzle.pushes);
            assert!(moves.switches() >= puzzle.switches);
        }
    }
}

#[test]
fn no_two_have_the_same_walls_however_they_are_turned() {
    let mut seen = HashSet::new();
    for puzzle in shipped().puzzles {
        let walls = |board: Board| {
            board
                .squares()
                .filter(|&at| board.is_wall(at))
                .collect::<Vec<_>>()
        };
        let own = HashSet::from(Orientation::ALL.map(|turn| walls(puzzle.board.oriented(turn))));
        assert!(
            own.into_iter().all(|walls| seen.insert(walls)),
            "\n{}",
            puzzle.board
        );
    }
}

#[test]
fn each_starts_by_the_outer_wall_with_no_block_home() {
    for board in shipped().puzzles.into_iter().map(|puzzle| puzzle.board) {
        let (at, right, bottom) = (board.player(), board.width() - 2, board.height() - 2);
        assert!([1, right].contains(&at.x) || [1, bottom].contains(&at.y));
        assert!(!board.blocks().iter().any(|&block| board.is_goal(block)));
    }
}

/// The hard ones take a minute to make, and come from the same code.
#[test]
fn the_builder_still_makes_the_easy_and_medium_ones() {
    let shipped = shipped().puzzles;
    assert!(
        library::generate()
            .take(2 * library::PER_GRADE)
            .all(|made| shipped.contains(&made))
    );
}

#[test]
fn the_file_is_plain_xsb_and_reads_back_as_written() {
    assert_eq!(shipped().to_string(), TEXT);
    assert_eq!(
        Library::parse(TEXT.replace('\n', "\r\n").as_bytes()),
        Ok(shipped())
    );
    let boards = shipped().puzzles.into_iter().map(|puzzle| Ok(puzzle.board));
    assert!(sokoban::read_boards(TEXT.as_bytes()).eq(boards));
}

#[test]
fn a_damaged_or_newer_library_is_refused() {
    let error = |from, to| Library::parse(TEXT.replacen(from, to, 1).as_bytes()).unwrap_err();
    assert_eq!(
        error("format 1", "format 2"),
        LibraryError::Format("2".into())
    );
    assert_eq!(error("Keepsake", "Other"), LibraryError::Header);
    for (from, to) in [
        ("Pushes: 10", "Pushes: 9"),
        ("Grade: easy", "Grade: hard"),
        ("Solution: ", "Solution: U"),
        ("$", " "),
    ] {
        assert!(
            matches!(error(from, to), LibraryError::Puzzle { number: 1, .. }),
            "{to}"
        );
    }
}

#[test]
fn walking_round_a_block_is_no_switch() {
    assert_eq!(Moves::parse("RRurD").unwrap().switches(), 0);
    assert_eq!(Moves::parse("RlLrR").unwrap().switches(), 2);
}
