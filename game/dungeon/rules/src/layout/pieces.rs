//! What each kind of room asks of its markers.

use super::drawn::{Layout, Mark, Purpose};
use super::flaws::Flaws;
use crate::puzzle::runes::stones_at;
use crate::room::beside;
use crate::{PuzzleKind, Tile};
use rules::grid::Cell;

/// The clear floor around a pen marker, in tiles: the largest pen, its wall, a path all round, and
/// a column on each side for the button.
pub const PEN_YARD: (i32, i32) = (14, 12);

const FEWEST_ENEMIES: usize = 4;
const MOST_RUNES: usize = 11;
/// Nearer than this, in tiles, the spare half second would let a dawdler solve it.
const PLATES_APART: i32 = 4;

/// The cells that a fountain takes.
pub fn fountain_at(middle: Cell) -> Vec<Cell> {
    let steps = Cell::AROUND.into_iter().chain([(0, 0)]);
    steps.map(|(dx, dy)| middle.step(dx, dy)).collect()
}

/// The marker is just left of and below the yard's centre.
pub fn pen_yard(marker: Cell) -> impl Iterator<Item = Cell> {
    let span = |tiles: i32| 1 - tiles / 2..=tiles / 2;
    span(PEN_YARD.1).flat_map(move |dy| span(PEN_YARD.0).map(move |dx| marker.step(dx, dy)))
}

/// Clockwise around their middle, from the top.
pub fn ring_of(mut stones: Vec<Cell>) -> Vec<Cell> {
    let count = stones.len() as i64;
    let sum = |axis: fn(&Cell) -> i32| stones.iter().map(|one| i64::from(axis(one))).sum::<i64>();
    let middle = (sum(|cell| cell.x), sum(|cell| cell.y));
    // Grows with the angle, and needs no trigonometry.
    stones.sort_by_key(|cell| {
        let x = i64::from(cell.x) * count - middle.0;
        let y = i64::from(cell.y) * count - middle.1;
        let down = 1_000_000 - 1_000_000 * y / (x.abs() + y.abs()).max(1);
        if x >= 0 { down } else { 4_000_000 - down }
    });
    stones
}

fn square_distance(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).pow(2) + (one.y - other.y).pow(2)
}

impl Layout {
    /// The fewest of each marker.
    pub(super) fn needs(&self, purpose: Purpose) -> Vec<(Mark, usize)> {
        match purpose {
            Purpose::Start => vec![],
            Purpose::Fight => vec![(Mark::Enemy, FEWEST_ENEMIES)],
            Purpose::Boss => vec![(Mark::Boss, 1), (Mark::Enemy, 2)],
            Purpose::Rest | Purpose::Side => vec![(Mark::Find, 1)],
            Purpose::Puzzle(PuzzleKind::Braziers) => vec![(Mark::Brazier, 4), (Mark::Mural, 1)],
            Purpose::Puzzle(PuzzleKind::Plates) => vec![(Mark::Plate, 4)],
            Purpose::Puzzle(PuzzleKind::Runes) => {
                let stones = self.depths.iter().map(|&depth| stones_at(depth));
                vec![(Mark::Rune, stones.max().unwrap_or(0))]
            }
            Purpose::Puzzle(PuzzleKind::Blocks) => vec![(Mark::Pen, 1)],
        }
    }

    /// Every marker is known to be on clear floor.
    pub(super) fn check_pieces(&self, purpose: Purpose, flaws: &mut Flaws) {
        match purpose {
            Purpose::Start | Purpose::Fight | Purpose::Side | Purpose::Boss => {}
            Purpose::Rest => self.check_fountains(flaws),
            Purpose::Puzzle(PuzzleKind::Braziers) => {
                self.check_standing(Mark::Brazier, flaws);
                self.check_murals(flaws);
            }
            Purpose::Puzzle(PuzzleKind::Plates) => self.check_plates(flaws),
            Purpose::Puzzle(PuzzleKind::Runes) => {
                self.check_standing(Mark::Rune, flaws);
                self.check_ring(flaws);
            }
            Purpose::Puzzle(PuzzleKind::Blocks) => self.check_yards(flaws),
        }
    }

    fn check_fountains(&self, flaws: &mut Flaws) {
        let obstacles = self.obstacles();
        for middle in self.marked(Mark::Find) {
            let basin = fountain_at(middle);
            flaws.add_first(
                basin
                    .iter()
                    .copied()
                    .filter(|&cell| obstacles.is_wall(cell)),
                "A fountain needs 3 by 3 tiles of clear, level floor around its find marker.",
            );
            self.check_ways(&basin, flaws);
        }
    }

    /// Solid pieces, which are walked into.
    fn check_standing(&self, mark: Mark, flaws: &mut Flaws) {
        let pieces = self.marked(mark);
        let reached = self.reached_around(&pieces);
        for &piece in &pieces {
            if (beside(piece).iter()).any(|&cell| reached.get(cell) != Some(true)) {
                let advice = format!(
                    "A {} must be open to a walker on all four sides. Clear the floor around it.",
                    mark.name()
                );
                flaws.add(Some(piece), advice);
            }
        }
        self.check_ways(&pieces, flaws);
    }

    fn check_murals(&self, flaws: &mut Flaws) {
        let sockets = self.marked(Mark::Socket);
        for middle in self.marked(Mark::Mural) {
            let holds_it = |cell: Cell| {
                let below = cell.step(0, -1);
                self.tiles.get(cell) == Some(Tile::Wall)
                    && !sockets.contains(&cell)
                    && self.tiles.get(below).is_some_and(|tile| tile != Tile::Wall)
                    && !self.solids.contains(&below)
            };
            if !(-2..=2).all(|dx| holds_it(middle.step(dx, 0))) {
                flaws.add(
                    Some(middle),
                    "A mural goes on the middle of five walls in a row, with no socket among them and nothing in front.",
                );
            }
        }
    }

    fn check_plates(&self, flaws: &mut Flaws) {
        let plates = self.marked(Mark::Plate);
        for (index, &plate) in plates.iter().enumerate() {
            let is_near = |&other: &Cell| square_distance(plate, other) < PLATES_APART.pow(2);
            if plates[..index].iter().any(is_near) {
                let advice = format!(
                    "Two plates are so near that nobody need hurry. Put them {PLATES_APART} or more tiles apart."
                );
                flaws.add(Some(plate), advice);
            }
        }
    }

    fn check_ring(&self, flaws: &mut Flaws) {
        let ring = ring_of(self.marked(Mark::Rune));
        let count = ring.len();
        if count.is_multiple_of(3) || count > MOST_RUNES {
            let advice = format!(
                "A ring has 5, 7, 8, 10 or 11 runes, so that it has just one answer, and this has {count}."
            );
            return flaws.add(None, advice);
        }
        let is_misleading = |&index: &usize| {
            let apart = |step: usize| square_distance(ring[index], ring[(index + step) % count]);
            (2..count - 1).any(|step| apart(step) <= apart(1).max(apart(count - 1)))
        };
        flaws.add_first(
            (0..count).filter(is_misleading).map(|index| ring[index]),
            "This rune's neighbours in the ring are not the two nearest to it. Space the ring evenly.",
        );
    }

    fn check_yards(&self, flaws: &mut Flaws) {
        let obstacles = self.obstacles();
        let advice = format!(
            "A pen needs {} by {} tiles of clear, level floor, as its marker's frame shows.",
            PEN_YARD.0, PEN_YARD.1
        );
        for marker in self.marked(Mark::Pen) {
            let taken = pen_yard(marker).filter(|&cell| obstacles.is_wall(cell));
            flaws.add_first(taken, &advice);
        }
    }
}
