//! All the floor that a hero can walk to, if it may wait for whatever moves or pulses.

use super::forecast::{Caution, Forecast};
use check::reach::{Range, Spread, Tiles};
use fyrox::scene::graph::Graph;
use pathfinding::directed::bfs::bfs_reach;
use rules::grid::Cell;
use sim::Area;
use sim::space::Vec2;

/// The hero walks between points that are this many to the tile. It is even, so centres have one.
const POINTS_PER_TILE: i32 = 4;
const CAUTION: Caution = Caution::Margin(0.0);

struct Ranger {
    forecast: Forecast,
    /// The same, with all that it does not know as solids.
    wary: Forecast,
}

/// A [`check::reach::ReachModel`].
pub fn range(graph: &Graph, strangers: &[Area]) -> Option<Box<dyn Range>> {
    let (forecast, mut wary) = (Forecast::read(graph).ok()?, Forecast::read(graph).ok()?);
    strangers.iter().for_each(|it| wary.add_solid(it.clone()));
    Some(Box::new(Ranger { forecast, wary }))
}

impl Ranger {
    fn place_of(&self, point: Cell) -> Vec2 {
        let tiles = [point.x, point.y].map(|it| it as f32 / POINTS_PER_TILE as f32);
        self.wary.terrain.to_world(tiles)
    }

    fn point_near(&self, place: Vec2) -> Cell {
        let tiles = self.wary.terrain.to_grid(place);
        Cell::containing(tiles.map(|it| it * POINTS_PER_TILE as f32 + 0.5))
    }

    fn is_free(&self, point: Cell) -> bool {
        let place = self.place_of(point);
        self.wary.is_clear_of_walls(place) && self.wary.danger_at(place, None, CAUTION).is_none()
    }

    fn ends_the_run(&self, point: Cell) -> bool {
        let (place, radius) = (self.place_of(point), self.wary.radius);
        let mut still = self.wary.goals.iter().filter(|it| it.route.is_none());
        still.any(|goal| goal.area.distance_to(place) < radius)
    }
}

impl Range for Ranger {
    fn counts_bodies(&self) -> bool {
        false
    }

    fn is_ground(&self, tile: Cell) -> bool {
        let terrain = &self.forecast.terrain;
        !terrain.walls.is_wall(tile) && !self.forecast.always_hurts(terrain.to_world(tile.centre()))
    }

    fn spread(&mut self, start: Vec2, known: &Tiles, _: &[(usize, Area)]) -> Spread {
        let terrain = &self.wary.terrain;
        let centres = known.keys().map(|tile| terrain.to_world(tile.centre()));
        let first = self.point_near(start);
        let mut sources: Vec<_> = (Cell::AROUND.map(|(x, y)| first.step(x, y)).into_iter())
            .chain(centres.map(|place| self.point_near(place)))
            .collect();
        // `None` stands for all the sources at once.
        let points = bfs_reach(None, |&from: &Option<Cell>| {
            let mut next = match from {
                None => std::mem::take(&mut sources),
                Some(point) if self.ends_the_run(point) => Vec::new(),
                Some(point) => Cell::SIDES.map(|(x, y)| point.step(x, y)).into(),
            };
            next.retain(|&point| self.is_free(point));
            next.into_iter().map(Some)
        });
        let is_centre = |point: &Cell| {
            [point.x, point.y].map(|it| it % POINTS_PER_TILE) == [POINTS_PER_TILE / 2; 2]
        };
        let tile_of = |point: Cell| Cell {
            x: point.x / POINTS_PER_TILE,
            y: point.y / POINTS_PER_TILE,
        };
        let tiles = points.flatten().filter(is_centre).map(tile_of);
        Spread {
            tiles: tiles.map(|tile| (tile, 0)).collect(),
            ..Spread::default()
        }
    }
}
