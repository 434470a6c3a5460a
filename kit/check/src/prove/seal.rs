//! Whether barriers shut the hero off from every goal. It floods all that the hero might reach, on
//! a grid finer than the tiles, and every rounding is in the hero's favour.

use super::fixtures::{Extent, Fixtures, Stop};
use crate::bot::Patience;
use rapier2d::geometry::Cuboid;
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::query;
use rules::grid::Cell;
use sim::space::Vec2;
use sim::{Area, Terrain};

const PATCHES_PER_TILE: i32 = 4;
const PATCH: f32 = 1.0 / PATCHES_PER_TILE as f32;
/// Covers rounding, in tiles.
const HAIR: f32 = 0.002;
/// A solid that moves may press the hero this far beyond its own way, in tiles.
const PRESS: f32 = 1.5;

/// A point of the hero whose way is followed.
pub struct Probe<'a> {
    pub start: Vec2,
    /// It never comes nearer than this to a barrier, in tiles.
    pub clearance: f32,
    /// The hero touches nothing that is further from it, in tiles.
    pub reach: f32,
    /// Where it may be pressed through a barrier.
    pub presses: &'a [Extent],
    /// Whether it touches only what reaches into a tile on its own side of the walls.
    pub stops_at_walls: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Patch {
    Open,
    Shut,
    Reached,
}

#[derive(Clone)]
struct Patches<'a> {
    terrain: &'a Terrain,
    width: i32,
    height: i32,
    patches: Vec<Patch>,
}

/// Whether the walls and `barriers` together do so. Gives `None` if the time runs out.
pub fn is_sealed<'a>(
    terrain: &Terrain,
    fixtures: &'a Fixtures,
    barriers: impl Iterator<Item = &'a Area>,
    probe: &Probe,
    patience: &mut Patience,
) -> Option<bool> {
    let [width, height] =
        [terrain.walls.width(), terrain.walls.height()].map(|tiles| tiles * PATCHES_PER_TILE);
    let mut map = Patches {
        terrain,
        width,
        height,
        patches: vec![Patch::Open; (width * height) as usize],
    };
    map.shut(fixtures.walls.iter(), probe, patience)?;
    let mut own_side = probe.stops_at_walls.then(|| map.clone());
    map.shut(barriers, probe, patience)?;
    for press in probe.presses {
        map.cells_in(press.grown(PRESS))
            .for_each(|cell| map.set(cell, Patch::Open));
    }
    let (mut starts, mut unlit): (_, Vec<_>) =
        (vec![probe.start], fixtures.checkpoints.iter().collect());
    loop {
        for start in starts.drain(..) {
            // A hero that starts inside a barrier may come out on any side.
            if map
                .get(map.cell_at(start))
                .is_none_or(|patch| patch == Patch::Shut)
            {
                return Some(false);
            }
            for map in own_side.iter_mut().chain([&mut map]) {
                map.flood(start, patience)?;
            }
        }
        let is_touched = |stop: &Stop| {
            map.comes_within(probe.reach, stop)
                && (own_side.as_ref()).is_none_or(|side| side.comes_within(0.0, stop))
        };
        // Dying takes the hero to a checkpoint, wherever its sensor was touched or it has gone since.
        for stop in unlit.extract_if(.., |stop| is_touched(stop)) {
            if stop.roam > 0.0 {
                return Some(false);
            }
            starts.push(stop.place);
        }
        if starts.is_empty() {
            return Some(!fixtures.goals.iter().any(is_touched));
        }
    }
}

impl Patches<'_> {
    fn shut<'a>(
        &mut self,
        barriers: impl Iterator<Item = &'a Area>,
        probe: &Probe,
        patience: &mut Patience,
    ) -> Option<()> {
        for barrier in barriers {
            let cells = self.cells_in(Extent::of(barrier).grown(probe.clearance));
            for (nth, cell) in cells.enumerate() {
                if nth.is_multiple_of(256) && !patience.lasts() {
                    return None;
                }
                // The shapes are convex, so a patch is as near as its furthest corner.
                let is_shut = [[0, 0], [1, 1], [0, 1], [1, 0]].iter().all(|&[x, y]| {
                    barrier.distance_to(self.corner(cell.step(x, y))) <= probe.clearance + HAIR
                });
                if is_shut {
                    self.set(cell, Patch::Shut);
                }
            }
        }
        Some(())
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn get(&self, cell: Cell) -> Option<Patch> {
        self.index(cell).map(|index| self.patches[index])
    }

    fn set(&mut self, cell: Cell, patch: Patch) {
        if let Some(index) = self.index(cell) {
            self.patches[index] = patch;
        }
    }

    fn cell_at(&self, place: Vec2) -> Cell {
        Cell::containing(self.terrain.to_grid(place).map(|tiles| tiles / PATCH))
    }

    fn corner(&self, cell: Cell) -> Vec2 {
        self.terrain
            .to_world([cell.x as f32 * PATCH, cell.y as f32 * PATCH])
    }

    fn cells_in(&self, extent: Extent) -> impl Iterator<Item = Cell> + use<> {
        // The grid's X runs the other way.
        let (a, b) = (self.cell_at(extent.low), self.cell_at(extent.high));
        let columns = b.x.max(0)..=a.x.min(self.width - 1);
        (a.y.max(0)..=b.y.min(self.height - 1))
            .flat_map(move |y| columns.clone().map(move |x| Cell { x, y }))
    }

    /// A way through a patch's very corner also touches the patches beside it, so four ways do.
    /// It marks the grid itself, as a library's hash set makes the whole check three times as slow.
    fn flood(&mut self, start: Vec2, patience: &mut Patience) -> Option<()> {
        let mut open = vec![self.cell_at(start)];
        while let Some(cell) = open.pop() {
            if self.get(cell) != Some(Patch::Open) {
                continue;
            }
            if (cell.x + cell.y) % 64 == 0 && !patience.lasts() {
                return None;
            }
            self.set(cell, Patch::Reached);
            open.extend(Cell::SIDES.map(|(x, y)| cell.step(x, y)));
        }
        Some(())
    }

    fn comes_within(&self, reach: f32, stop: &Stop) -> bool {
        let (reach, patch) = (
            reach + stop.roam + HAIR,
            Cuboid::new(Vector::splat(PATCH / 2.0)),
        );
        let pose = stop.area.pose_at(stop.area.centre).into();
        let mut near = self.cells_in(Extent::of(&stop.area).grown(reach));
        near.any(|cell| {
            self.get(cell) == Some(Patch::Reached) && {
                let middle = (self.corner(cell) + self.corner(cell.step(1, 1))) / 2.0;
                let gap = query::distance(
                    &Pose::translation(middle.x, middle.y),
                    &patch,
                    &pose,
                    stop.area.shape(),
                );
                !gap.is_ok_and(|gap| gap > reach)
            }
        })
    }
}
