//! Walking about a room's flat floor. Each function gives the input for one tick.

use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use game::dungeon::{DungeonHero, DungeonLevel, cell_at, middle_of};
use game::space::{Vec2, mirror, place_of};
use rules::dungeon::Side;
use rules::grid::Cell;
use rules::input::Input;
use rules::tick::TICK_SECONDS;
use std::collections::VecDeque;

/// Nearer than this, in tiles, is there.
const ARRIVED: f32 = 0.01;

/// Where the hero is before the next tick, in the world.
pub fn place(graph: &Graph) -> Option<Vec2> {
    let hero = graph
        .try_get_node(DungeonLevel::of(graph).ok()?.hero())
        .ok()?;
    // Its global position catches up with its last move only when the next tick begins.
    let parent = graph.try_get_node(hero.parent()).ok()?;
    Some(place_of(parent) + hero.local_transform().position().xy())
}

/// Straight to a place in the world, stopping right on it. `None` once it is there.
pub fn toward(graph: &Graph, goal: Vec2) -> Option<Input> {
    let way = mirror(goal - place(graph)?);
    let stride = *DungeonHero::of(graph).ok()?.run_speed * TICK_SECONDS;
    let stick = (way / stride).cap_magnitude(1.0) * f32::from(i8::MAX);
    (way.norm() > ARRIVED).then(|| Input {
        x: stick.x.round() as i8,
        y: stick.y.round() as i8,
        ..Input::default()
    })
}

/// To the middle of a cell by the fewest steps along rows and columns, on floor of that cell's
/// height and around the cells to `avoid`. `None` once it is there, or if there is no way.
pub fn to_cell(graph: &Graph, goal: Cell, avoid: impl Fn(Cell) -> bool) -> Option<Input> {
    let plan = DungeonLevel::of(graph).ok()?.room().plan();
    let (place, floor) = (place(graph)?, plan.floor_at(goal)?);
    let here = cell_at(place);
    let mut seen = plan.tiles.map(|_| false);
    let mut open = VecDeque::from([(goal, goal)]);
    while let Some((cell, next)) = open.pop_front() {
        if cell == here {
            // Going by the middle of this cell keeps it clear of the corners.
            let (off, ahead) = (place - middle_of(here), middle_of(next) - middle_of(here));
            let is_in_line = off.perp(&ahead).abs() < 0.1;
            return toward(graph, middle_of(if is_in_line { next } else { here }));
        }
        for (dx, dy) in Side::ALL.map(Side::step) {
            let from = cell.step(dx, dy);
            let is_free = plan.floor_at(from) == Some(floor) && !avoid(from);
            if seen.get(from) == Some(false) && (is_free || from == here) {
                seen.set(from, true);
                open.push_back((from, cell));
            }
        }
    }
    None
}

/// Out through one of the room's doorways. The entrance is 0.
pub fn out_by(graph: &Graph, doorway: usize, avoid: impl Fn(Cell) -> bool) -> Option<Input> {
    let plan = DungeonLevel::of(graph).ok()?.room().plan();
    to_cell(graph, plan.doorways.get(doorway)?.cell, avoid)
}
