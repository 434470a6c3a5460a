//! Whether a course's gaps suit the hero. It shares nothing with the generator: it finds the gaps
//! in the tiles, and flies the hero over them tick by tick.

use dungeon_rules::course::{Course, Gait, Piece, Step};
use dungeon_rules::{Height, Legs};
use pathfinding::prelude::dfs_reach;
use rules::grid::{Cell, Grid};
use rules::tick::{TICK_SECONDS, ticks_in};

pub const FEWEST_JUMPS: usize = 6;
/// A jump may be half of this early or late, in seconds.
const WINDOW: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("the gap of {width} tiles at {at} leaves no room to jump early or late")]
    TooWide { at: Cell, width: u32 },
    #[error("the gap from {from} to {to} can be walked over")]
    Walkable { from: Cell, to: Cell },
    #[error("its way has {0} gaps to jump, and needs {FEWEST_JUMPS}")]
    FewJumps(usize),
}

pub fn check(course: &Course, legs: Legs) -> Result<(), Flaw> {
    let mut ground = course.plan.tiles.map(|_| None);
    for (cell, _) in course.plan.tiles.iter() {
        ground.set(cell, course.plan.floor_at(cell));
    }
    for piece in &course.pieces {
        if let Piece::CrackedTile { cell, floor, .. } = *piece {
            ground.set(cell, Some(floor));
        }
    }
    none_can_be_walked(&ground, legs)?;

    let mut jumps = 0;
    for step in course.route.iter().filter(|step| step.gait != Gait::Ride) {
        let Some((at, width)) = pit_under(&ground, step) else {
            continue;
        };
        let height = |point| {
            ground
                .get(Cell::containing(point))
                .flatten()
                .unwrap_or_default()
        };
        // Every step is also taken backwards.
        let rise = (height(step.from).tiles() - height(step.to).tiles()).abs();
        let spare = (ticks_in(legs.late_jump) as f32 * TICK_SECONDS - WINDOW) * legs.run_speed;
        if carries(legs, true, rise) + spare < width as f32 {
            return Err(Flaw::TooWide { at, width });
        }
        jumps += usize::from(!step.is_aside);
    }
    (jumps >= FEWEST_JUMPS)
        .then_some(())
        .ok_or(Flaw::FewJumps(jumps))
}

/// The widest gap that a hero gets over from its very edge, onto a floor `rise` higher.
fn carries(legs: Legs, jumps: bool, rise: f32) -> f32 {
    let half = legs.air_time / 2.0;
    let height = |ticks: u32| {
        let from_top = (ticks as f32 * TICK_SECONDS - if jumps { half } else { 0.0 }) / half;
        legs.jump_height * (f32::from(jumps) - from_top * from_top)
    };
    // In doubt, a jump falls short and a walk gets there.
    let (lowest, extra) = if jumps {
        (rise, 0)
    } else {
        (rise - Legs::STEP_UP, 2)
    };
    let last = (0..ticks_in(4.0 * legs.air_time) * 4).rfind(|&ticks| height(ticks) >= lowest);
    last.map_or(0.0, |ticks| {
        (ticks + extra) as f32 * TICK_SECONDS * legs.run_speed + 2.0 * legs.radius
    })
}

/// The first tile with nothing to stand on along a step, and how many there are.
fn pit_under(ground: &Grid<Option<Height>>, step: &Step) -> Option<(Cell, u32)> {
    let looks = (step.length() * 8.0) as u32;
    let mut cells: Vec<_> = (0..looks)
        .map(|look| (look as f32 + 0.5) / looks as f32)
        .map(|share| [0, 1].map(|axis| step.from[axis] + (step.to[axis] - step.from[axis]) * share))
        .map(Cell::containing)
        .filter(|&cell| ground.get(cell).flatten().is_none())
        .collect();
    cells.dedup();
    Some((*cells.first()?, cells.len() as u32))
}

/// Tries every two tiles of different islands, in any direction.
fn none_can_be_walked(ground: &Grid<Option<Height>>, legs: Legs) -> Result<(), Flaw> {
    let tiles = islands(ground);
    let tallest = tiles.iter().map(|(_, floor, _)| floor.0).max().unwrap_or(0);
    let walks: Vec<_> = (0..=tallest)
        .map(|drop| carries(legs, false, -Height(drop).tiles()))
        .collect();
    for &(from, high, island) in &tiles {
        for &(to, low, _) in tiles
            .iter()
            .filter(|other| other.2 != island && other.1 <= high)
        {
            let [dx, dy] =
                [from.x - to.x, from.y - to.y].map(|apart| (apart.abs() - 1).max(0) as f32);
            if (dx * dx + dy * dy).sqrt() < walks[usize::from(high.0 - low.0)] {
                return Err(Flaw::Walkable { from, to });
            }
        }
    }
    Ok(())
}

/// Every tile that can be stood on, with its height and the first tile of its island.
fn islands(ground: &Grid<Option<Height>>) -> Vec<(Cell, Height, Cell)> {
    let (mut left, mut tiles) = (ground.clone(), Vec::new());
    let around = |&cell: &Cell| {
        let beside = Cell::SIDES
            .into_iter()
            .rev()
            .map(move |(dx, dy)| cell.step(dx, dy));
        beside.filter(|&next| ground.get(next).flatten().is_some())
    };
    for (first, _) in ground.iter() {
        if left.get(first).flatten().is_none() {
            continue;
        }
        for cell in dfs_reach(first, around) {
            tiles.extend(left.get(cell).flatten().map(|floor| (cell, floor, first)));
            left.set(cell, None);
        }
    }
    tiles
}
