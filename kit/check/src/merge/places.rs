//! Edits that touch no tile or field of the other side's, and yet may not be where they were meant.

use super::cast::{Cast, Member};
use super::conflict::{Conflict, Dispute};
use super::three::Side;
use crate::stored::Role;
use rules::grid::Cell;
use std::collections::HashMap;

/// A place is known again by the walls within so many tiles of it.
const SURROUNDINGS: i32 = 3;
/// Only the shifts that most things have made are tried.
const MOST_SHIFTS: usize = 8;

/// The things that a side has added or moved, each with where it was and where it is.
fn placed(cast: &Cast, side: Side) -> impl Iterator<Item = (Member, Option<Cell>, Cell)> {
    cast.roles[side].iter().filter_map(move |&member| {
        let nodes = cast.versions(member);
        let node = nodes[side].filter(|it| it.prefab().is_some() && !it.is_part())?;
        let before = nodes.base.map(|it| it.cell());
        let is_shared = nodes[side.other()].is_some_and(|it| it.cell() == node.cell());
        (before != Some(node.cell()) && !is_shared).then(|| (member, before, node.cell()))
    })
}

fn shifts(cast: &Cast, side: Side) -> Vec<Cell> {
    let mut counts = HashMap::<_, usize>::new();
    for (_, before, now) in placed(cast, side) {
        if let Some(before) = before {
            let shift = (
                now.x.saturating_sub(before.x),
                now.y.saturating_sub(before.y),
            );
            *counts.entry(shift).or_default() += 1;
        }
    }
    let mut shifts = Vec::from_iter(counts);
    shifts.sort_by_key(|&(shift, count)| (std::cmp::Reverse(count), shift));
    let shifts = shifts.into_iter().take(MOST_SHIFTS);
    shifts.map(|((x, y), _)| Cell { x, y }).collect()
}

/// The cells where a side has added or taken away a wall or a decoration, by tile map.
fn painted(cast: &Cast, side: Side) -> impl Iterator<Item = (Member, Vec<Cell>)> {
    let maps = cast.terrains[side].maps.iter();
    maps.filter_map(move |(&at, (role, layer))| {
        let member = cast.roles[side][at];
        let (_, before) = cast.terrains.base.maps.get(&cast.members[member].base?)?;
        let is_changed = |&cell: &Cell| layer.get(cell).is_some() != before.get(cell).is_some();
        let cells = layer.cells().chain(before.cells()).filter(is_changed);
        let mut cells = Vec::from_iter(cells.map(|it| layer.in_level(it)));
        cells.sort_by_key(|it| (it.x, it.y));
        matches!(role, Role::Walls { .. } | Role::Decoration).then_some((member, cells))
    })
}

/// What one side has put into a section that the other has moved, as by inserting columns.
pub fn left_behind(cast: &Cast, conflicts: &mut Vec<Conflict>) {
    let walls = cast.terrains.as_ref().map(|it| it.walls());
    let around = || {
        let span = || -SURROUNDINGS..=SURROUNDINGS;
        span().flat_map(move |x| span().map(move |y| (x, y)))
    };
    for mover in Side::BOTH {
        let shifts = shifts(cast, mover);
        if shifts.is_empty() {
            continue;
        }
        let shift_at = |cell: Cell| {
            let looks_so = |is_wall: &dyn Fn(Cell) -> bool, at: Cell| {
                around().all(|(x, y)| is_wall(at.step(x, y)) == (walls.base)(cell.step(x, y)))
            };
            let has_gone_by = |shift: &&Cell| {
                let there = cell.step(shift.x, shift.y);
                looks_so(&walls[mover], there) && !looks_so(&walls.base, there)
            };
            (!looks_so(&walls[mover], cell)).then_some(())?;
            Some((cell, *shifts.iter().find(has_gone_by)?))
        };
        let things = placed(cast, mover.other()).map(|(member, _, cell)| (member, vec![cell]));
        for (member, cells) in things.chain(painted(cast, mover.other())) {
            // A stroke is named by its first tile.
            let mut last = None;
            for (cell, shift) in cells.into_iter().filter_map(shift_at) {
                let is_near = |it: Cell| it.x.abs_diff(cell.x) <= 1;
                if !last.replace(cell).is_some_and(is_near) {
                    conflicts.push(Conflict {
                        place: Some(cell),
                        subject: cast.subject(member).1,
                        dispute: Dispute::LeftBehind { by: mover, shift },
                    });
                }
            }
        }
    }
}

/// A line for each thing that one side has put where the other has built a wall.
pub fn walled_in(cast: &Cast) -> Vec<String> {
    let (walls, mut remarks) = (cast.terrains.as_ref().map(|it| it.walls()), Vec::new());
    for side in Side::BOTH {
        for (member, _, cell) in placed(cast, side) {
            if walls[side.other()](cell) && !walls[side](cell) && !(walls.base)(cell) {
                remarks.push(format!(
                    "at {}: {} is in a wall that {} has painted.",
                    cell,
                    cast.subject(member).1,
                    side.other().name()
                ));
            }
        }
    }
    remarks
}

/// A line for each cell on which one side has put a thing, and the other another of its kind.
pub fn stacked(cast: &Cast) -> Vec<String> {
    let put = |side| {
        let kind = move |member| cast.versions(member)[side].and_then(|it| it.prefab());
        placed(cast, side).map(move |(member, _, cell)| ((cell, kind(member)), member))
    };
    let ours = HashMap::<_, _>::from_iter(put(Side::Ours));
    let remark = |((cell, kind), member)| {
        let [one, other] = [*ours.get(&(cell, kind))?, member].map(|it| cast.subject(it).1);
        Some(format!(
            "at {cell}: {one} and {other} are now in one place."
        ))
    };
    put(Side::Theirs).filter_map(remark).collect()
}
