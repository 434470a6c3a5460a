//! A level as tiles, with what stands on each and where the hero has been.

use super::edit::Layer;
use super::moves::View;
use super::things::{Nature, Thing, leaves_bodies};
use crate::bot::terrain_of_run;
use crate::content::Content;
use fyrox::scene::graph::Graph;
use rules::finding::Spot;
use rules::grid::{Cell, Grid};
use rules::playtest::{Place, Trail};
use sim::space::{Vec2, mirror, tile_at};
use sim::{Area, Run, Terrain};
use std::collections::HashSet;

/// What lies this near to a reached tile has been tried by the real search, in tiles.
const TRIED_WITHIN: i32 = 2;
/// A machine helps a hero that stands this near to it, in tiles.
const HELPS_WITHIN: i32 = 2;

/// The tiles that a trail passes through.
pub fn spots_of(trail: &Trail) -> Vec<Spot> {
    let mut seen = HashSet::new();
    let tiles = trail.lives.iter().flatten().map(|&it| tile_at(it.into()));
    let spot = |tile: Cell| Spot {
        place: mirror(Vec2::new(tile.x as f32, tile.y as f32)).into(),
        deaths: 0,
    };
    tiles.filter(|&tile| seen.insert(tile)).map(spot).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    #[default]
    Open,
    Wall,
    /// A wall that no edit may remove: the level's outer wall, or one of another tile map.
    Bedrock,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    pub ground: Ground,
    /// The thing that may be in the way here, by its place in [`Chart::things`].
    pub thing: Option<usize>,
    /// Whether that thing is taken to stop the hero.
    pub is_barred: bool,
    /// Whether a carrier comes by.
    pub is_ridden: bool,
    /// Whether any thing at all stands here.
    pub is_taken: bool,
    /// Where a thing here sends the hero.
    pub exit: Option<Cell>,
    pub is_near_help: bool,
    pub is_reached: bool,
    pub is_tried: bool,
}

pub struct Chart {
    pub view: View,
    pub things: Vec<Thing>,
    pub start: Cell,
    pub has_bodies: bool,
    pub reached: Vec<Cell>,
    terrain: Terrain,
    tiles: Grid<Tile>,
}

impl Chart {
    /// Of a level that has just started.
    pub fn read(graph: &Graph, view: View, reached: &[Spot]) -> Option<Self> {
        let terrain = terrain_of_run(graph)?;
        let cell_at = |place: Vec2| Cell::containing(terrain.to_grid(place));
        let mut chart = Self {
            view,
            things: Thing::all(graph),
            start: cell_at(Run::of(graph).ok()?.focus()),
            has_bodies: leaves_bodies(graph),
            reached: reached.iter().map(|it| cell_at(it.place.into())).collect(),
            tiles: terrain.walls.map(|_| Tile::default()),
            terrain,
        };
        chart.lay_walls(Layer::of_walls(Content::of(graph)));
        for cell in chart.reached.clone() {
            chart.change(cell, |tile| tile.is_reached = true);
            square(cell, TRIED_WITHIN).for_each(|it| chart.change(it, |it| it.is_tried = true));
        }
        chart.change(chart.start, |tile| tile.is_taken = true);
        (0..chart.things.len()).for_each(|thing| chart.lay_thing(thing));
        Some(chart)
    }

    fn lay_walls(&mut self, editable: Option<Layer>) {
        let walls = self.terrain.walls.clone();
        let (right, top) = (walls.width() - 1, walls.height() - 1);
        let whole_columns =
            [0, right].map(|x| (0..=top).all(|y| walls.is_wall(Cell { x, y })).then_some(x));
        let whole_rows =
            [0, top].map(|y| ((0..=right).all(|x| walls.is_wall(Cell { x, y }))).then_some(y));
        for (cell, _) in walls.iter().filter(|&(_, is_wall)| is_wall) {
            let is_outer =
                whole_columns.contains(&Some(cell.x)) || whole_rows.contains(&Some(cell.y));
            let is_editable = (editable.as_ref()).is_some_and(|it| it.covers(self.centre(cell)));
            self.change(cell, |tile| {
                tile.ground = match is_editable && !is_outer {
                    true => Ground::Wall,
                    false => Ground::Bedrock,
                }
            });
        }
    }

    fn lay_thing(&mut self, index: usize) {
        let thing = &self.things[index];
        let (nature, home) = (thing.nature, self.cell_at(thing.place));
        let exit = thing.exit.map(|it| self.cell_at(it));
        if thing.may_help {
            square(home, HELPS_WITHIN).for_each(|it| self.change(it, |it| it.is_near_help = true));
        }
        self.change(home, |it| (it.is_taken, it.exit) = (true, exit.or(it.exit)));
        if nature == Nature::Harmless {
            return;
        }
        let mut cells = self.cells_of(index);
        // What reaches into a wall does not make that wall its own.
        cells.retain(|&cell| cell == home || !self.is_wall(cell));
        let any = |holds: fn(Tile) -> bool| cells.iter().any(|&cell| holds(self.tile(cell)));
        let stayed_shut = any(|it| it.is_tried) && !any(|it| it.is_reached);
        for cell in cells {
            let tile = self.tile(cell);
            if nature == Nature::Carrier {
                self.change(cell, |tile| tile.is_ridden = true);
            } else if tile.thing.is_none_or(|it| self.things[it].nature < nature) {
                let is_barred = match nature {
                    Nature::Solid | Nature::Hazard => true,
                    Nature::Door => stayed_shut,
                    Nature::Ledge => false,
                    _ => tile.is_tried && !tile.is_reached,
                };
                self.change(cell, |it| {
                    (it.thing, it.is_barred) = (Some(index), is_barred)
                });
            }
        }
    }

    /// Takes a thing to stop the hero, though nothing has shown that it does.
    pub fn bar(&mut self, thing: usize) {
        for cell in self.cells_of(thing) {
            self.change(cell, |tile| tile.is_barred |= tile.thing == Some(thing));
        }
    }

    /// The tiles in which the hero meets a thing, anywhere on its route.
    pub fn cells_of(&self, thing: usize) -> Vec<Cell> {
        let thing = &self.things[thing];
        // A thin solid between two tiles must close one of them, and a sensor must spare its neighbours.
        let half = if thing.is_solid { 0.45 } else { 0.35 };
        let stops = (thing.route.norm() * 2.0).min(1_000.0) as u32;
        let shifts = (0..=stops).map(|stop| thing.route * stop as f32 / stops.max(1) as f32);
        let mut cells = Vec::new();
        for (shift, area) in shifts.flat_map(|it| thing.areas.iter().map(move |area| (it, area))) {
            let [a, b] = area.corners().map(|corner| self.cell_at(corner + shift));
            let rows = a.y.min(b.y).max(0)..=a.y.max(b.y).min(self.tiles.height() - 1);
            let columns = a.x.min(b.x).max(0)..=a.x.max(b.x).min(self.tiles.width() - 1);
            let around = rows.flat_map(|y| columns.clone().map(move |x| Cell { x, y }));
            cells.extend(around.filter(|&cell| {
                area.would_touch(area.centre + shift, &Area::square(self.centre(cell), half))
            }));
        }
        if cells.is_empty() {
            cells.push(self.cell_at(thing.place));
        }
        cells.sort_by_key(|cell| (cell.x, cell.y));
        cells.dedup();
        cells
    }

    pub fn was_reached(&self, thing: usize) -> bool {
        (self.cells_of(thing).iter()).any(|&cell| self.tile(cell).is_reached)
    }

    /// What a door waits for: those that it names, or else what may open it and was never reached,
    /// the nearest first.
    pub fn openers_of(&self, door: usize) -> Vec<usize> {
        let (door, all) = (&self.things[door], 0..self.things.len());
        let is_named_by = |it: usize, door: &Thing| door.triggers.contains(&self.things[it].body);
        if !door.triggers.is_empty() {
            return all.filter(|&it| is_named_by(it, door)).collect();
        }
        let spoken_for: HashSet<_> = self.things.iter().flat_map(|it| &it.triggers).collect();
        let missed = all.filter(|&it| {
            let thing = &self.things[it];
            thing.may_open && !spoken_for.contains(&thing.body) && !self.was_reached(it)
        });
        // One that says what it is comes before one that says nothing.
        let rank = |&it: &usize| {
            let thing = &self.things[it];
            let far = (thing.place - door.place).norm();
            (thing.called.is_none(), far as u32)
        };
        missed.min_by_key(rank).into_iter().collect()
    }

    /// Outside the level, all is bedrock.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell).unwrap_or(Tile {
            ground: Ground::Bedrock,
            ..Tile::default()
        })
    }

    fn change(&mut self, cell: Cell, change: impl FnOnce(&mut Tile)) {
        if let Some(mut tile) = self.tiles.get(cell) {
            change(&mut tile);
            self.tiles.set(cell, tile);
        }
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell).ground != Ground::Open
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.tiles.get(cell).is_some()
    }

    /// Whether there is neither a wall nor a thing.
    pub fn is_empty(&self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        tile.ground == Ground::Open && tile.thing.is_none() && !tile.is_taken && !tile.is_ridden
    }

    /// Whether a hero in this tile has something to stand on, as the level is.
    pub fn has_footing(&self, cell: Cell) -> bool {
        let below = cell.step(0, -1);
        matches!(self.view, View::Above)
            || self.tile(below).is_ridden
            || self.is_firm(below) && self.hazard_in(below).is_none()
            || self.is_on_bodies(cell)
    }

    /// Whether a hero in this tile would stand on the bodies that cover a floor of hazards.
    pub fn is_on_bodies(&self, cell: Cell) -> bool {
        let floor = cell.step(0, -2);
        self.has_bodies
            && self.hazard_in(floor).is_some_and(|it| it.bears_bodies)
            && self.is_firm(floor)
            && !self.is_firm(cell.step(0, -1))
    }

    fn is_firm(&self, cell: Cell) -> bool {
        let is_solid = |thing: usize| self.things[thing].is_solid;
        self.contains(cell) && (self.is_wall(cell) || self.tile(cell).thing.is_some_and(is_solid))
    }

    pub fn hazard_in(&self, cell: Cell) -> Option<&Thing> {
        let thing = &self.things[self.tile(cell).thing?];
        matches!(thing.nature, Nature::Hazard | Nature::Guard).then_some(thing)
    }

    /// Whether no wall lies on the straight line between two tiles.
    pub fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        let [a, b] = [from, to].map(|cell| self.centre(cell));
        let looks = (2.0 * (a - b).norm()) as u32;
        (1..looks).all(|look| !self.is_wall(self.cell_at(a.lerp(&b, look as f32 / looks as f32))))
    }

    pub fn cell_at(&self, place: Vec2) -> Cell {
        Cell::containing(self.terrain.to_grid(place))
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.terrain.to_world(cell.centre())
    }

    pub fn place(&self, cell: Cell) -> Place {
        self.centre(cell).into()
    }
}

/// The tiles that are at most `reach` from one, along both axes.
pub fn square(middle: Cell, reach: i32) -> impl Iterator<Item = Cell> {
    (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| middle.step(dx, dy)))
}
