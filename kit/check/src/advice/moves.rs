//! The moves of a hero that goes from tile to tile. They are rough, since a real run has the last word.

use rules::grid::Cell;
use rules::proof::JumpArc;

/// The highest and the longest jump that is planned with, in tiles.
const HIGHEST: f32 = 12.0;
const LONGEST: f32 = 24.0;
/// How far below its take-off a jump is followed, in tiles. From there on it is a fall.
const DEEPEST: i32 = 3;
/// What the hero's width adds to a jump between two tiles' centres, in tiles, and what a take-off
/// from the very edge adds to that.
const EASY_SLACK: f32 = 0.7;
const BOLD_SLACK: f32 = 1.7;
/// How much higher than a jump a pile of bodies or a machine is taken to lead, in tiles.
const BOOST: i32 = 4;

/// A full jump on level ground, in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub height: f32,
    pub length: f32,
}

impl Jump {
    /// `None` if the hero does not leave the ground.
    pub fn of(arc: &JumpArc) -> Option<Self> {
        let height = arc.full.iter().map(|[_, y]| *y).fold(0.0, f32::max);
        let aloft = arc.full.iter().filter(|[_, y]| *y >= 0.0);
        let length = aloft.map(|[x, _]| *x).fold(0.0, f32::max);
        (height > 0.1 && (height + length).is_finite()).then_some(Self { height, length })
    }

    /// The highest ledge that it gets onto, in tiles.
    pub fn rows(self) -> i32 {
        (self.height.min(HIGHEST) + 0.05) as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub enum View {
    Above,
    Side(Jump),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Easy,
    /// It takes all that the hero has.
    Bold,
    /// It takes bodies or a machine.
    Boosted,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// The tiles that it enters, in order, rightwards and upwards from where it begins.
    pub steps: Vec<(i32, i32)>,
    /// Breaks ties in favour of short ways and comfortable jumps.
    pub strain: u32,
    pub effort: Effort,
}

impl Move {
    fn easy(steps: &[(i32, i32)]) -> Self {
        Self {
            steps: steps.into(),
            strain: steps.len() as u32,
            effort: Effort::Easy,
        }
    }

    fn mirrored(&self) -> Self {
        Self {
            steps: self.steps.iter().map(|&(x, y)| (-x, y)).collect(),
            ..*self
        }
    }

    pub fn cells_from(&self, from: Cell) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(move |&(dx, dy)| from.step(dx, dy))
    }
}

pub struct Moves {
    /// For a hero that stands on something.
    pub standing: Vec<Move>,
    /// For one that falls, or is seen from above.
    pub passing: Vec<Move>,
}

impl Moves {
    pub fn of(view: View) -> Self {
        let View::Side(jump) = view else {
            return Self {
                standing: Vec::new(),
                passing: Cell::SIDES.map(|side| Move::easy(&[side])).into(),
            };
        };
        let both_ways = |moves: Vec<Move>| moves.into_iter().flat_map(|it| [it.mirrored(), it]);
        let (down, up) = (Move::easy(&[(0, -1)]), |rows| (1..=rows).map(|y| (0, y)));
        let mut onwards = jumps(jump);
        onwards.push(Move::easy(&[(1, 0)]));
        onwards.extend((jump.rows() + 1..=jump.rows() + BOOST).map(|rows| Move {
            effort: Effort::Boosted,
            ..Move::easy(&Vec::from_iter(up(rows).chain([(1, rows)])))
        }));
        let upwards = (1..=jump.rows()).map(|rows| Move::easy(&Vec::from_iter(up(rows))));
        let drift = Move::easy(&[(0, -1), (1, -1), (1, -2), (1, -3)]);
        Self {
            standing: (both_ways(onwards).chain(upwards).chain([down.clone()])).collect(),
            passing: both_ways(vec![drift]).chain([down]).collect(),
        }
    }
}

/// To the right, at full height and as low hops.
fn jumps(jump: Jump) -> Vec<Move> {
    let (height, length) = (jump.height.min(HIGHEST), jump.length.min(LONGEST));
    let mut apexes = vec![height + 0.05, height / 2.0, 1.2];
    apexes.retain(|&apex| (0.6..=height + 0.05).contains(&apex));
    apexes.dedup_by_key(|apex| apex.round() as i32);
    let mut moves = Vec::new();
    for apex in apexes {
        for dy in -DEEPEST..=apex as i32 {
            let (rising, falling) = (apex.sqrt(), (apex - dy as f32).sqrt());
            let carry = length * (rising + falling) / (2.0 * height.sqrt());
            for dx in 1..=(carry + BOLD_SLACK) as i32 {
                let steps = arc(dx, dy, apex, rising / (rising + falling));
                // It would go through what it leaves or lands on.
                if steps.contains(&(0, -1)) || steps.contains(&(dx, dy - 1)) {
                    continue;
                }
                let share = dx as f32 / (carry + BOLD_SLACK);
                // Ledges that are built straight above each other get in each other's way.
                let is_steep = dx == 1 && dy > 1;
                moves.push(Move {
                    strain: steps.len() as u32
                        + (20.0 * share * share) as u32
                        + 4 * dy.unsigned_abs()
                        + 10 * u32::from(is_steep),
                    steps,
                    effort: match dx as f32 <= carry + EASY_SLACK {
                        true => Effort::Easy,
                        false => Effort::Bold,
                    },
                });
            }
        }
    }
    moves
}

/// The tiles under a parabola that is at `apex` after the share `peak` of its way. Each shares a side
/// with the one before.
fn arc(dx: i32, dy: i32, apex: f32, peak: f32) -> Vec<(i32, i32)> {
    let samples = 8 * (dx + dy.abs() + apex as i32 + 1);
    let (mut steps, mut x, mut y) = (Vec::new(), 0, 0);
    for sample in 1..=samples {
        let share = sample as f32 / samples as f32;
        let row = (apex * (1.0 - (share / peak - 1.0).powi(2))).round() as i32;
        let column = (share * dx as f32).round() as i32;
        while (x, y) != (column, row) {
            match (y < row, x < column) {
                (true, _) => y += 1,
                (false, true) => x += 1,
                (false, false) => y -= 1,
            }
            steps.push((x, y));
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jumps_go_from_tile_to_tile_and_no_further_than_the_measured_one() {
        let (height, length) = (2.3, 4.4);
        let moves = jumps(Jump { height, length });
        for it in &moves {
            let from = [(0, 0)].into_iter().chain(it.steps.iter().copied());
            let mut pairs = from.zip(&it.steps);
            assert!(pairs.all(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1));
        }
        let ends = |effort| {
            let moves = moves.iter().filter(move |it| it.effort == effort);
            moves.map(|it| *it.steps.last().unwrap())
        };
        let longest = |effort| ends(effort).filter(|end| end.1 == 0).max();
        assert_eq!(longest(Effort::Easy), Some((5, 0)));
        assert_eq!(longest(Effort::Bold), Some((6, 0)));
        assert_eq!(ends(Effort::Easy).map(|end| end.1).max(), Some(2));
    }
}
