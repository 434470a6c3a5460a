//! Hands the pen, as it stands, to the block solver.

use super::errand::Errand;
use dungeon_rules::Side;
use dungeon_rules::puzzle::blocks::Blocks;
use dungeon_rules::puzzle::walk::Walk;
use rules::grid::{Cell, WallGrid};
use sokoban::{Board, Direction, Limits, Outcome};

/// The fewest pushes from here, or a reset if there are none.
pub(super) fn plan(puzzle: &Blocks, walls: &WallGrid, hero: Cell) -> Option<Vec<Errand>> {
    // A hero who is outside counts as standing just inside the gate.
    let way_in = Walk::to(walls, *puzzle.floor.first()?);
    let mut way = std::iter::successors(Some(hero), |&cell| way_in.next(cell));
    let mut player = way.find(|cell| puzzle.floor.contains(cell))?;
    let board = draw(puzzle, walls, player).parse::<Board>();
    let Ok(Outcome::Solved(moves)) = board.map(|board| sokoban::solve(&board, Limits::default()))
    else {
        return Some(vec![Errand::Reset]);
    };
    let mut errands = Vec::new();
    for step in moves.0 {
        let way = match step.direction {
            Direction::Left => Side::West,
            Direction::Up => Side::North,
            Direction::Right => Side::East,
            Direction::Down => Side::South,
        };
        player = player.step(way.step().0, way.step().1);
        errands.extend(step.pushes.then_some(Errand::Push(player, way)));
    }
    Some(errands)
}

/// As XSB. With a block where the player should be, it is no board.
fn draw(puzzle: &Blocks, walls: &WallGrid, player: Cell) -> String {
    let symbol = |cell: Cell| {
        let symbols = match cell {
            _ if !puzzle.floor.contains(&cell) => ['#', '#'],
            _ if puzzle.blocks.contains(&cell) => ['$', '*'],
            _ if cell == player => ['@', '+'],
            _ => [' ', '.'],
        };
        symbols[usize::from(puzzle.sockets.contains(&cell))]
    };
    let row = |y| (0..walls.width()).map(move |x| symbol(Cell { x, y }));
    let rows = (0..walls.height()).rev();
    rows.flat_map(|y| row(y).chain(['\n'])).collect()
}
