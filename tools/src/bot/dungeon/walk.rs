//! Walking about a room's floor. Each function gives one player's input for one tick.

use fyrox::scene::graph::Graph;
use game::dungeon::{DungeonHero, DungeonLevel, cell_at, middle_of, party};
use game::space::{Vec2, mirror};
use rules::dungeon::Side;
use rules::grid::Cell;
use rules::input::{Input, Seat};
use rules::tick::TICK_SECONDS;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Nearer than this, in tiles, is there.
const ARRIVED: f32 = 0.01;
/// How many steps it goes out of its way for each cell to avoid.
const DETOUR: u32 = 1_000;

/// Steers one hero.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    pub graph: &'a Graph,
    pub hero: &'a DungeonHero,
}

impl<'a> Guide<'a> {
    pub fn of(graph: &'a Graph, seat: Seat) -> Option<Self> {
        party::in_seat(graph, seat).map(|(_, hero)| Self { graph, hero })
    }

    pub fn of_first(graph: &'a Graph) -> Option<Self> {
        let hero = DungeonHero::of(graph).ok()?;
        Some(Self { graph, hero })
    }

    /// Straight to a place in the world, stopping right on it. `None` once it is there.
    pub fn toward(self, goal: Vec2) -> Option<Input> {
        let way = mirror(goal - self.hero.place());
        let stride = *self.hero.run_speed * TICK_SECONDS;
        let stick = (way / stride).cap_magnitude(1.0) * f32::from(i8::MAX);
        (way.norm() > ARRIVED).then(|| Input {
            x: stick.x.round() as i8,
            y: stick.y.round() as i8,
            ..Input::default()
        })
    }

    /// To the middle of a cell by the fewest steps along rows and columns, never up a ledge, and
    /// around the cells to `avoid` if it can. `None` once it is there, or if there is no way.
    pub fn to_cell(self, goal: Cell, avoid: impl Fn(Cell) -> bool) -> Option<Input> {
        let plan = DungeonLevel::of(self.graph).ok()?.room().plan();
        let (place, here) = (self.hero.place(), cell_at(self.hero.place()));
        let mut seen = plan.tiles.map(|_| false);
        let mut open = BinaryHeap::from([Reverse((0, (goal.x, goal.y), (goal.x, goal.y)))]);
        while let Some(Reverse((steps, cell, next))) = open.pop() {
            let [cell, next] = [cell, next].map(|(x, y)| Cell { x, y });
            if cell == here {
                // Going by the middle of this cell keeps it clear of the corners.
                let (off, ahead) = (place - middle_of(here), middle_of(next) - middle_of(here));
                let is_in_line = off.perp(&ahead).abs() < 0.1 || plan.floor_at(here).is_none();
                return self.toward(middle_of(if is_in_line { next } else { here }));
            }
            let floor = plan.floor_at(cell)?;
            for (dx, dy) in Side::ALL.map(Side::step) {
                let from = cell.step(dx, dy);
                let is_level = plan.floor_at(from).map_or(from == here, |own| own >= floor);
                if seen.get(from) == Some(false) && is_level {
                    seen.set(from, true);
                    let cost = if from != here && avoid(from) {
                        DETOUR
                    } else {
                        1
                    };
                    open.push(Reverse((steps + cost, (from.x, from.y), (cell.x, cell.y))));
                }
            }
        }
        None
    }

    /// Out through one of the room's doorways. The entrance is 0.
    pub fn out_by(self, doorway: usize, avoid: impl Fn(Cell) -> bool) -> Option<Input> {
        let plan = DungeonLevel::of(self.graph).ok()?.room().plan();
        self.to_cell(plan.doorways.get(doorway)?.cell, avoid)
    }
}

/// One input out of what `choose` gives for each hero.
pub fn for_each(graph: &Graph, mut choose: impl FnMut(Guide) -> Option<Input>) -> Input {
    party::heroes(graph).fold(Input::default(), |all, (_, hero)| {
        all.with_seat(
            hero.seat(),
            choose(Guide { graph, hero }).unwrap_or_default(),
        )
    })
}

/// Where the first hero is before the next tick, in the world.
pub fn place(graph: &Graph) -> Option<Vec2> {
    Some(Guide::of_first(graph)?.hero.place())
}

/// [`Guide::toward`] for the first hero.
pub fn toward(graph: &Graph, goal: Vec2) -> Option<Input> {
    Guide::of_first(graph)?.toward(goal)
}

/// [`Guide::out_by`] for the first hero.
pub fn out_by(graph: &Graph, doorway: usize, avoid: impl Fn(Cell) -> bool) -> Option<Input> {
    Guide::of_first(graph)?.out_by(doorway, avoid)
}
