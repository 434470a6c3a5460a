//! How far a turtle can get from each place in each lane. Lengths are in tiles, rightwards and
//! upwards.

use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};

/// A chart's resolution along the lanes.
pub(crate) const CELL: f32 = 0.25;

/// The upright box around a hit area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Patch {
    /// Where the middle of a turtle with this `body` would touch it.
    #[must_use]
    pub fn touched_by(self, body: Self) -> Self {
        Self {
            left: self.left - body.right,
            right: self.right - body.left,
            bottom: self.bottom - body.top,
            top: self.top - body.bottom,
        }
    }

    /// Whether it reaches in between two heights.
    pub fn spans(self, low: f32, high: f32) -> bool {
        self.bottom <= high && self.top >= low
    }
}

/// How a turtle gets about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swimmer {
    /// Its hit area, seen from its middle.
    pub body: Patch,
    /// The heights of the lanes, the lowest first.
    pub lanes: Vec<f32>,
    /// In tiles per second.
    pub lane_speed: f32,
    /// From its middle to the edge of the screen.
    pub sight: f32,
}

impl Swimmer {
    /// For each pair of neighbouring lanes, the cells that go by while it changes between them,
    /// with `leeway` seconds to spare, at `speed` tiles a second.
    pub(crate) fn changes(&self, speed: f32, leeway: f32) -> Vec<u32> {
        let cells = |pair: &[f32]| {
            let ticks = ((pair[1] - pair[0]) / (self.lane_speed.abs() * TICK_SECONDS)).ceil();
            (((ticks * TICK_SECONDS + leeway) * speed / CELL).ceil() as u32).clamp(1, 1 << 16)
        };
        self.lanes.windows(2).map(cells).collect()
    }
}

/// A change of lane counts as taking up both lanes, and all between them, from its start to its
/// end. So a way that is open at one speed is open at every slower one.
pub struct Chart {
    changes: Vec<u32>,
    cells: u32,
    /// For each lane and cell, the first cell from there on that is blocked.
    blocked: Vec<Vec<u32>>,
    /// The same for each pair of neighbouring lanes.
    crossing_blocked: Vec<Vec<u32>>,
    /// For each lane and cell, the furthest cell that can be reached from there.
    furthest: Vec<Vec<u32>>,
}

impl Chart {
    /// Of the stretch `from..to`, beyond which the sea is taken to be clear.
    pub fn new(
        swimmer: &Swimmer,
        hazards: &[Patch],
        [from, to]: [f32; 2],
        speed: f32,
        leeway: f32,
    ) -> Self {
        let cells = (((to - from) / CELL).ceil() as u32).max(1);
        let first_blocked = |low: f32, high: f32| {
            let mut first = vec![u32::MAX; cells as usize + 1];
            let zones = hazards.iter().map(|it| it.touched_by(swimmer.body));
            for zone in zones.filter(|it| it.spans(low, high) && it.right >= from) {
                let [left, right] = [zone.left, zone.right].map(|x| ((x - from) / CELL) as u32);
                (left..=right.min(cells - 1)).for_each(|cell| first[cell as usize] = cell);
            }
            for cell in (0..cells as usize).rev() {
                first[cell] = first[cell].min(first[cell + 1]);
            }
            first
        };
        let (lanes, pairs) = (swimmer.lanes.iter(), swimmer.lanes.windows(2));
        let mut chart = Self {
            changes: swimmer.changes(speed, leeway),
            cells,
            blocked: lanes.map(|&y| first_blocked(y, y)).collect(),
            crossing_blocked: pairs.map(|it| first_blocked(it[0], it[1])).collect(),
            furthest: vec![vec![cells; cells as usize + 1]; swimmer.lanes.len()],
        };
        for cell in (0..cells).rev() {
            for lane in 0..swimmer.lanes.len() {
                let best = chart.options(lane, cell).max();
                chart.furthest[lane][cell as usize] = best.unwrap_or(cell);
            }
        }
        chart
    }

    /// The furthest cell for a turtle that stays in its lane for a cell, or starts for the one
    /// beside it. `None` if it cannot.
    fn after(&self, lane: usize, cell: u32, next: usize) -> Option<u32> {
        let (blocked, length) = match lane == next {
            true => (&self.blocked[lane], 1),
            false => (
                self.crossing_blocked.get(lane.min(next))?,
                self.changes[lane.min(next)],
            ),
        };
        let end = (cell + length).min(self.cells);
        (blocked[cell as usize] >= end).then(|| self.furthest[next][end as usize])
    }

    fn options(&self, lane: usize, cell: u32) -> impl Iterator<Item = u32> {
        (lane.saturating_sub(1)..=lane + 1).filter_map(move |next| self.after(lane, cell, next))
    }

    /// How far a turtle gets that starts in `lane` and first heads for `next`, which is that lane
    /// or one beside it.
    pub fn reach_by(&self, lane: usize, next: usize) -> f32 {
        self.after(lane, 0, next).unwrap_or(0) as f32 * CELL
    }

    /// How far the turtle gets from the worst lane to start in, unless that is all the way.
    pub(crate) fn stuck_after(&self) -> Option<f32> {
        let worst = self.furthest.iter().map(|lane| lane[0]).min()?;
        (worst < self.cells).then_some(worst as f32 * CELL)
    }

    /// How far along a dead end ends, if it must be turned down before its end is in `sight`.
    pub(crate) fn blind_alley(&self, sight: f32) -> Option<f32> {
        let places = (0..self.cells).flat_map(|c| (0..self.furthest.len()).map(move |l| (l, c)));
        let mut open = places.filter(|&(lane, c)| self.furthest[lane][c as usize] == self.cells);
        let end = open.find_map(|(lane, cell)| {
            (self.options(lane, cell))
                .find(|&end| end < self.cells && (end - cell) as f32 * CELL > sight)
        });
        end.map(|end| end as f32 * CELL)
    }
}
