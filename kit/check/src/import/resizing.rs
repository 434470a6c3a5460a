//! Finding which sides of a map were moved when it was resized, which its file does not say.

use rules::grid::{Cell, WallGrid};

/// A side that has changed by more is tried only at its ends and its middle.
const MOST_TRIED: u32 = 16;

/// How far to move a map whose size has changed by `growth`, so that its walls are where they were.
/// `was_wall` tells of the cells that it would have with its top left corner unmoved.
pub fn shift(walls: &WallGrid, growth: [i32; 2], was_wall: impl Fn(Cell) -> Option<bool>) -> Cell {
    let tried = |most: i32| match most.unsigned_abs() <= MOST_TRIED {
        true => Vec::from_iter((0..=most.abs()).map(|it| it * most.signum())),
        false => vec![0, most / 2, most],
    };
    let (across, up) = (tried(-growth[0]), tried(growth[1]));
    let shifts = across
        .iter()
        .flat_map(|&x| up.iter().map(move |&y| Cell { x, y }));
    let misfits = |shift: &Cell| {
        let differs = |&(cell, is_wall): &(Cell, bool)| {
            was_wall(cell.step(shift.x, shift.y)).is_some_and(|it| it != is_wall)
        };
        walls.iter().filter(differs).count()
    };
    shifts.min_by_key(misfits).unwrap_or_default()
}
