//! A fight's ground, and the ways across it.

use crate::compass::direction;
use crate::room::{Room, cell_at, middle_of};
use dungeon_rules::{Height, Tile, beside};
use fyrox::scene::dim2::collider::Collider;
use pathfinding::prelude::bfs_reach;
use rules::grid::{Cell, Grid};
use serde::{Deserialize, Serialize};
use sim::Area;
use sim::declared::harm_of;
use sim::scripts::prelude::*;
use std::collections::HashSet;

/// Half the width of whatever moves here. It is the same for all, so that a boss gets through any
/// gap that a hero does.
pub const FOOT: f32 = 0.35;
/// A line is looked at every so many tiles.
const LOOK: f32 = 0.25;
/// How many cells ahead a route may cut a corner to.
const SHORT_CUT: usize = 4;

/// How something gets about. Each goes wherever the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gait {
    /// On the main floor, and round the traps.
    Careful,
    /// Over traps and up ledges too.
    Walk,
    /// Over pits too, as a shot does.
    Fly,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Patch {
    /// `None` for a wall, a doorway or a pillar.
    needs: Option<Gait>,
    floor: Height,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Arena {
    patches: Grid<Patch>,
}

impl Arena {
    /// Walkers keep to the largest stretch of floor, so none is ever cut off on an island.
    pub fn of(graph: &Graph, room: &Room) -> Self {
        let plan = room.plan();
        let mut arena = Self {
            patches: plan.tiles.map(|tile| match tile {
                Tile::Floor(floor) => Patch {
                    needs: Some(Gait::Walk),
                    floor,
                },
                Tile::Pit => Patch {
                    needs: Some(Gait::Fly),
                    floor: Height(0),
                },
                Tile::Wall => Patch::default(),
            }),
        };
        for doorway in &plan.doorways {
            arena.set(doorway.cell, None);
        }
        let traps = arena.note_furniture(graph, room);

        let mut left: Vec<_> = arena.cells(Gait::Walk).collect();
        let mut stretches = Vec::new();
        while let Some(&first) = left.first() {
            let reached: HashSet<_> = arena.reach(first, Gait::Walk).collect();
            let joined;
            (joined, left) = left
                .into_iter()
                .partition::<Vec<_>, _>(|cell| reached.contains(cell));
            stretches.push(joined);
        }
        stretches.sort_by_key(Vec::len);
        let main = stretches.pop().unwrap_or_default();
        for cell in stretches.concat() {
            arena.set(cell, Some(Gait::Fly));
        }
        let mut floors: Vec<_> = main.iter().map(|&cell| plan.floor_at(cell)).collect();
        floors.sort();
        let usual = floors.get(floors.len() / 2).copied().flatten();
        for cell in main {
            if plan.floor_at(cell) == usual && room.is_safe(cell) && !traps.contains(&cell) {
                arena.set(cell, Some(Gait::Careful));
            }
        }
        arena
    }

    /// Blocks the cells that solid things stand on, and gives those that have a trap.
    fn note_furniture(&mut self, graph: &Graph, room: &Room) -> Vec<Cell> {
        let mut traps = Vec::new();
        for (_, node) in graph.traverse_iter(room.node()) {
            let (Some(collider), Some(area)) = (node.cast::<Collider>(), Area::of(node)) else {
                continue;
            };
            let body = &graph[node.parent()];
            // Walls and ledges come from no prefab, and are in the plan already.
            let is_solid = !collider.is_sensor() && body.resource().is_some();
            if !is_solid && harm_of(body).is_none() {
                continue;
            }
            let covered = |&cell: &Cell| area.distance_to(middle_of(cell)) < FOOT;
            for cell in self.cells(Gait::Fly).filter(covered).collect::<Vec<_>>() {
                if is_solid {
                    self.set(cell, None);
                } else {
                    traps.push(cell);
                }
            }
        }
        traps
    }

    fn set(&mut self, cell: Cell, needs: Option<Gait>) {
        let patch = self.patches.get(cell).unwrap_or_default();
        self.patches.set(cell, Patch { needs, ..patch });
    }

    pub fn allows(&self, cell: Cell, gait: Gait) -> bool {
        let needs = self.patches.get(cell).and_then(|patch| patch.needs);
        needs.is_some_and(|needs| needs <= gait)
    }

    pub fn cells(&self, gait: Gait) -> impl Iterator<Item = Cell> {
        let cells = self.patches.iter().map(|(cell, _)| cell);
        cells.filter(move |&cell| self.allows(cell, gait))
    }

    /// The height of the floor at a place, in tiles.
    pub fn floor(&self, place: Vec2) -> f32 {
        let patch = self.patches.get(cell_at(place));
        patch.unwrap_or_default().floor.tiles()
    }

    /// Whether there is room for a square that reaches `half` to each side.
    pub fn fits(&self, place: Vec2, half: f32, gait: Gait) -> bool {
        let (a, b) = (
            cell_at(place.add_scalar(half)),
            cell_at(place.add_scalar(-half)),
        );
        self.allows(a, gait)
            && (a == b
                || [b, Cell { x: a.x, ..b }, Cell { y: a.y, ..b }]
                    .into_iter()
                    .all(|cell| self.allows(cell, gait)))
    }

    /// The middle of the nearest cell that a gait allows.
    pub fn nearest(&self, place: Vec2, gait: Gait) -> Option<Vec2> {
        if self.allows(cell_at(place), gait) {
            return Some(middle_of(cell_at(place)));
        }
        let distance = |middle: &Vec2| (middle - place).norm_squared();
        let middles = self.cells(gait).map(middle_of);
        middles.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Takes a short step, or as much of it as goes along whatever is in the way.
    pub fn slide(&self, place: Vec2, step: Vec2, gait: Gait) -> Vec2 {
        let step = step.cap_magnitude(FOOT);
        let tries = [step, Vec2::new(step.x, 0.0), Vec2::new(0.0, step.y)];
        let mut ends = tries.into_iter().map(|step| place + step);
        ends.find(|&end| self.fits(end, FOOT, gait))
            .unwrap_or(place)
    }

    /// How far a square gets in a direction, up to `most` tiles.
    pub fn free_run(&self, from: Vec2, direction: Vec2, most: f32, half: f32, gait: Gait) -> f32 {
        let most = most.min((self.patches.width() + self.patches.height()) as f32);
        let mut run = 0.0;
        while run < most {
            let next = (run + LOOK).min(most);
            if !self.fits(from + direction * next, half, gait) {
                break;
            }
            run = next;
        }
        run
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2, half: f32, gait: Gait) -> bool {
        let (direction, length) = (direction(from, to), (to - from).norm());
        self.free_run(from, direction, length, half, gait) >= length
    }

    /// Whether no wall or pillar stands between two places.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(from, to, 0.0, Gait::Fly)
    }

    /// Every cell that a gait joins to one, the nearest first.
    fn reach(&self, start: Cell, gait: Gait) -> impl Iterator<Item = Cell> {
        bfs_reach(start, move |&cell| {
            beside(cell)
                .into_iter()
                .filter(move |&next| self.allows(next, gait))
        })
    }

    /// The steps to a goal from one cell, and from each that is nearer to it.
    fn steps_between(&self, from: Cell, goal: Cell, gait: Gait) -> Grid<Option<u16>> {
        let mut steps = self.patches.map(|_| None);
        for cell in self.reach(goal, gait) {
            let before = beside(cell)
                .into_iter()
                .filter_map(|next| steps.get(next)?)
                .min();
            steps.set(
                cell,
                Some(before.map_or(0, |count: u16| count.saturating_add(1))),
            );
            if cell == from {
                break;
            }
        }
        steps
    }

    /// Where to head in a straight line, to get as near to `goal` as a gait allows. `None` if
    /// there is no way.
    pub fn waypoint(&self, from: Vec2, goal: Vec2, gait: Gait) -> Option<Vec2> {
        if self.is_clear(from, goal, FOOT, gait) {
            return Some(goal);
        }
        let steps = self.steps_between(cell_at(from), cell_at(self.nearest(goal, gait)?), gait);
        let (mut cell, mut best) = (cell_at(from), middle_of(cell_at(from)));
        let mut count = steps.get(cell)??;
        for _ in 0..SHORT_CUT {
            let nearer = beside(cell).into_iter().filter(|&next| {
                let there = steps.get(next).flatten();
                there.is_some_and(|there| there < count)
            });
            let distance = |cell: &Cell| (middle_of(*cell) - goal).norm_squared();
            let Some(next) = nearer.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                break;
            };
            (cell, count) = (next, count - 1);
            if self.is_clear(from, middle_of(cell), FOOT, gait) {
                best = middle_of(cell);
            }
        }
        Some(best)
    }
}
