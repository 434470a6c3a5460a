//! What the solver says when it cannot finish, and on large boards.
#![cfg(test)]

use sokoban::{Board, Limit, Limits, Outcome, solve};
use std::time::Duration;

/// An open hall whose first blocks each have a goal at the far end of their row.
fn hall(side: usize, blocks: usize) -> Board {
    let (inside, between, empty) = (side - 2, side - 5, side - 4 - blocks);
    let rows = format!("{blocks}(#-${between}-.#|){empty}(#{inside}-#|)");
    let text = format!("{side}#|#@{}-#|#{inside}-#|{rows}{side}#", inside - 1);
    text.parse().unwrap()
}

#[test]
fn running_out_is_never_called_unsolvable() {
    let (board, plenty) = (hall(60, 20), Limits::default());
    let time = Some(Duration::ZERO);
    assert_eq!(
        solve(&board, Limits { time, ..plenty }),
        Outcome::Stopped(Limit::Time)
    );
    assert_eq!(
        solve(
            &board,
            Limits {
                bytes: 5 << 20,
                ..plenty
            }
        ),
        Outcome::Stopped(Limit::Memory)
    );
    assert_eq!(solve(&hall(400, 1), plenty), Outcome::Stopped(Limit::Size));
}

#[test]
fn a_large_board_is_solved() {
    for (side, blocks) in [(20, 10), (60, 4), (250, 1)] {
        let board = hall(side, blocks);
        let Outcome::Solved(moves) = solve(&board, Limits::default()) else {
            panic!("{side} was not solved");
        };
        assert_eq!(moves.pushes() as usize, blocks * (side - 4));
        assert!(board.is_solved_by(&moves));
    }
}

#[test]
fn a_solved_board_takes_no_pushes() {
    let outcome = solve(&"####\n#@*#\n####".parse().unwrap(), Limits::default());
    assert_eq!(outcome, Outcome::Solved(Default::default()));
}

#[test]
fn a_walled_off_box_matters_only_if_it_is_off_its_goal() {
    let outcome = |text: &str| solve(&text.parse().unwrap(), Limits::default());
    assert!(matches!(outcome("7#|#@$.#*#|7#"), Outcome::Solved(_)));
    assert_eq!(outcome("9#|#@$.#-$.#|9#"), Outcome::Unsolvable);
}
