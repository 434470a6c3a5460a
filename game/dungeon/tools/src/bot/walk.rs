//! Walking about a room's floor. Each function gives one player's input for one tick.

use dungeon::{DungeonHero, DungeonLevel, cell_at, middle_of, party};
use fyrox::scene::graph::Graph;
use pathfinding::prelude::dijkstra_reach;
use rules::grid::Cell;
use rules::input::{Input, Seat};
use rules::tick::TICK_SECONDS;
use sim::space::{Vec2, mirror};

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
        let stride = *self.hero.run_speed * self.hero.knacks.pace * TICK_SECONDS;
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
        let (avoid, mut nearer) = (&avoid, Vec::new());
        let leading_to = |&cell: &Cell| {
            let floor = plan.floor_at(cell);
            let is_level = move |&from: &Cell| {
                floor.is_some()
                    && plan
                        .floor_at(from)
                        .map_or(from == here, |own| Some(own) >= floor)
            };
            let cost = move |from| {
                if from != here && avoid(from) {
                    DETOUR
                } else {
                    1
                }
            };
            let beside = Cell::SIDES
                .into_iter()
                .map(move |(dx, dy)| cell.step(dx, dy));
            beside.filter(is_level).map(move |from| (from, cost(from)))
        };
        dijkstra_reach(&goal, leading_to).find(|found| {
            let Cell { x, y } = found.node;
            let is_beside = x.abs_diff(here.x).saturating_add(y.abs_diff(here.y)) == 1;
            if is_beside && leading_to(&found.node).any(|(from, _)| from == here) {
                nearer.push((found.total_cost, x, y));
            }
            found.node == here
        })?;
        let next = nearer
            .into_iter()
            .min()
            .map_or(goal, |(_, x, y)| Cell { x, y });
        // Going by the middle of this cell keeps it clear of the corners.
        let (off, ahead) = (place - middle_of(here), middle_of(next) - middle_of(here));
        let is_in_line = off.perp(&ahead).abs() < 0.1 || plan.floor_at(here).is_none();
        self.toward(middle_of(if is_in_line { next } else { here }))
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
