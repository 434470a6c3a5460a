//! How far along a level a place is, measured around its walls.

use crate::grid::{Cell, Grid, WallGrid};
use pathfinding::directed::dijkstra::dijkstra_reach;
use serde::{Deserialize, Serialize};

/// A share of the way from the start to the goal, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Distance(u16);

impl Distance {
    pub const GOAL: Self = Self(1000);

    pub fn thousandths(self) -> u16 {
        self.0
    }

    /// Only reaching the goal counts as the whole way, so this stays just short of it.
    pub fn short_of_goal(fraction: f32) -> Self {
        Self(((fraction * 1000.0) as u16).min(Self::GOAL.0 - 1))
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.min(Self::GOAL).0) / 1000.0
    }

    pub fn percent(self) -> u16 {
        self.min(Self::GOAL).0 / 10
    }
}

/// The way from a start to the nearest goal. A diagonal step counts as one, so that in a corridor
/// only the distance along it matters.
#[derive(Clone, Debug, Default)]
pub struct Course {
    steps_to_goal: Grid<Option<u32>>,
    start: [f32; 2],
}

impl Course {
    pub fn new(walls: &WallGrid, start: [f32; 2], goals: &[[f32; 2]]) -> Self {
        let mut steps_to_goal = walls.map(|_| None);
        let is_open = |cell| !walls.is_wall(cell);
        // `None` stands for all the goals together.
        let onward = |&cell: &Option<Cell>| -> Vec<_> {
            match cell {
                Some(cell) => open_around(cell, is_open)
                    .map(|next| (Some(next), 1))
                    .collect(),
                None => (goals.iter().map(|&goal| Cell::containing(goal)))
                    .filter(|&goal| is_open(goal))
                    .map(|goal| (Some(goal), 0))
                    .collect(),
            }
        };
        for reached in dijkstra_reach(&None, onward) {
            if let Some(cell) = reached.node {
                steps_to_goal.set(cell, Some(reached.total_cost));
            }
        }
        Self {
            steps_to_goal,
            start,
        }
    }

    /// The length in tiles, or `None` if walls seal the goal off from the start.
    pub fn length(&self) -> Option<f32> {
        self.left_from(self.start)
    }

    pub fn distance_at(&self, place: [f32; 2]) -> Distance {
        match (self.left_from(place), self.length()) {
            (Some(left), Some(length)) => Distance::short_of_goal(1.0 - left / length),
            _ => Distance::default(),
        }
    }

    /// The place that lies `distance` along a shortest way.
    pub fn place_at(&self, distance: Distance) -> Option<[f32; 2]> {
        let wanted = self.length()? * (1.0 - distance.fraction());
        let mut cell = Cell::containing(self.start);
        loop {
            let steps = self.steps(cell)?;
            let nearer = self
                .around(cell)
                .filter(|&next| self.steps(next) < Some(steps));
            let Some(next) =
                nearer.min_by_key(|next| (next.x - cell.x).abs() + (next.y - cell.y).abs())
            else {
                return Some(cell.centre());
            };
            let onward = steps as f32 - wanted;
            if onward <= 1.0 {
                let (from, to) = (cell.centre(), next.centre());
                return Some(
                    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * onward.max(0.0)),
                );
            }
            cell = next;
        }
    }

    fn steps(&self, cell: Cell) -> Option<u32> {
        self.steps_to_goal.get(cell).flatten()
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        open_around(cell, |cell| self.steps(cell).is_some())
    }

    /// The way that is left from a place, in tiles, or `None` if walls seal the goal off from it.
    pub fn left_from(&self, place: [f32; 2]) -> Option<f32> {
        let cell = Cell::containing(place);
        self.steps(cell)?;
        let through = |via: Cell| {
            let [x, y] = via.centre();
            Some(self.steps(via)? as f32 + (x - place[0]).abs().max((y - place[1]).abs()))
        };
        self.around(cell)
            .chain([cell])
            .filter_map(through)
            .reduce(f32::min)
    }
}

/// The neighbours that can be walked to without cutting a wall's corner.
fn open_around(cell: Cell, is_open: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
    Cell::AROUND
        .into_iter()
        .filter(move |&(dx, dy)| {
            [(dx, dy), (dx, 0), (0, dy)]
                .into_iter()
                .all(|(x, y)| is_open(cell.step(x, y)))
        })
        .map(move |(dx, dy)| cell.step(dx, dy))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{Mark, Sketch};

    fn course(drawing: &str) -> Course {
        let sketch = Sketch::parse(drawing.as_bytes()).unwrap();
        let places = |mark| sketch.cells_of(mark).map(Cell::centre).collect::<Vec<_>>();
        Course::new(&sketch.walls(), places(Mark::Start)[0], &places(Mark::Goal))
    }

    #[test]
    fn in_a_corridor_only_the_distance_along_it_counts() {
        let course = course("...........\n@.........G\n...........");
        assert_eq!(course.length(), Some(10.0));
        assert_eq!(course.distance_at([3.0, 1.5]).percent(), 25);
        assert_eq!(course.distance_at([3.0, 2.5]).percent(), 25);
        assert_eq!(course.distance_at([0.1, 1.5]).percent(), 0);
        assert_eq!(course.distance_at([10.5, 1.5]).percent(), 99);
        assert_eq!(course.place_at(Distance(250)), Some([3.0, 1.5]));
        assert_eq!(course.place_at(Distance::GOAL), Some([10.5, 1.5]));
    }

    #[test]
    fn the_way_goes_around_walls() {
        let course = course("@....\n####.\nG....");
        assert_eq!(course.length(), Some(10.0));
        assert_eq!(course.place_at(Distance(500)), Some([4.5, 1.5]));
    }

    #[test]
    fn a_sealed_goal_has_no_length() {
        let course = course("@#\n#G");
        assert_eq!(course.length(), None);
        assert_eq!(course.place_at(Distance(500)), None);
    }
}
