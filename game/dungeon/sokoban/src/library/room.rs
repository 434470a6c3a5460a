//! Rooms to make puzzles in: a rectangle with some corners cut away and a few pillars.

use crate::{Board, Direction, Square};
use rand::Rng;
use rand_pcg::Pcg32;

struct Plan {
    width: i32,
    height: i32,
    rows: Vec<Vec<u8>>,
}

impl Plan {
    fn at(&mut self, Square { x, y }: Square) -> &mut u8 {
        &mut self.rows[y as usize][x as usize]
    }

    fn any(&self, chance: &mut Pcg32) -> Square {
        Square::new(
            chance.random_range(1..=self.width),
            chance.random_range(1..=self.height),
        )
    }

    fn cut_corners(&mut self, chance: &mut Pcg32) {
        for (right, low) in [(false, false), (true, false), (false, true), (true, true)] {
            let (across, down) = (
                chance.random_range(0..=self.width / 2),
                chance.random_range(1..=2),
            );
            for (x, y) in (0..across).flat_map(|x| (0..down).map(move |y| (x, y))) {
                let x = if right { self.width - x } else { x + 1 };
                let y = if low { self.height - y } else { y + 1 };
                *self.at(Square::new(x, y)) = b'#';
            }
        }
    }

    /// Each goal after the first is usually near the last, which reads as a design.
    fn place_goals(&mut self, count: usize, chance: &mut Pcg32) -> Option<()> {
        let mut last = None::<Square>;
        for _ in 0..count {
            let spread = [1, 1, 2, 4][chance.random_range(0..4u32) as usize];
            let is_near = |at: &Square| {
                last.is_none_or(|last| (at.x - last.x).abs() + (at.y - last.y).abs() <= spread)
            };
            let goal = self.free_square(chance, is_near)?;
            *self.at(goal) = b'*';
            last = Some(goal);
        }
        Some(())
    }

    fn free_square(
        &mut self,
        chance: &mut Pcg32,
        suits: impl Fn(&Square) -> bool,
    ) -> Option<Square> {
        (0..100)
            .find_map(|_| Some(self.any(chance)).filter(|at| suits(at) && *self.at(*at) == b' '))
    }
}

/// Blocks with more room than this seldom get in each other's way.
fn most_floor(blocks: usize) -> usize {
    54 - 5 * blocks
}

/// A solved board, or `None` if this try came out badly.
pub fn solved_room(blocks: usize, chance: &mut Pcg32) -> Option<Board> {
    let (width, height) = (chance.random_range(5..=8), chance.random_range(5..=7));
    let mut plan = Plan {
        width,
        height,
        rows: vec![vec![b'#'; width as usize + 2]; height as usize + 2],
    };
    for row in &mut plan.rows[1..=height as usize] {
        row[1..=width as usize].fill(b' ');
    }
    plan.cut_corners(chance);
    for _ in 0..chance.random_range(2..=width * height / 8) {
        let pillar = plan.free_square(chance, |_| true)?;
        *plan.at(pillar) = b'#';
    }
    plan.place_goals(blocks, chance)?;
    let player = plan.free_square(chance, |_| true)?;
    *plan.at(player) = b'@';

    let board = Board::from_rows(&plan.rows).ok()?;
    let is_open = |at: Square| {
        let exits = Direction::ALL
            .iter()
            .filter(|&&way| board.is_floor(at.step(way)));
        board.is_floor(at) && exits.count() >= 2
    };
    let has_pillar = board.squares().any(|at| {
        board.is_wall(at)
            && Direction::ALL
                .iter()
                .filter(|&&way| board.is_floor(at.step(way)))
                .count()
                >= 3
    });
    let floor = board.squares().filter(|&at| board.is_floor(at)).count();
    if floor > most_floor(blocks)
        || !has_pillar
        || !board.squares().all(|at| board.is_wall(at) || is_open(at))
    {
        return None;
    }
    // Only the walls that touch the floor are drawn.
    for at in board.squares() {
        let mut around =
            (-1..=1).flat_map(|x| (-1..=1).map(move |y| Square::new(at.x + x, at.y + y)));
        if !around.any(|near| board.is_floor(near)) {
            *plan.at(at) = b' ';
        }
    }
    plan.rows.retain(|row| row.contains(&b'#'));
    Board::from_rows(&plan.rows).ok()
}
