//! All the ground that the chart's box can get to, and the fewest corpses that it takes.

use super::chart::{Chart, Outlook, Touch};
use super::flight::Vicinity;
use super::links::{Deed, Key, Link, Spot};
use super::moves::Move;
use super::rect::Rect;
use super::survey::{links_from, sight};
use check::reach::{Range, Spread, Tiles, note};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::scene::graph::Graph;
use pathfinding::directed::bfs::bfs_reach;
use rules::grid::Cell;
use sim::Area;
use sim::space::Vec2;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The box keeps this far from things that the chart does not know, in tiles.
const BERTH: f32 = 0.05;

/// Something to land on.
#[derive(Clone, Copy)]
struct Floor {
    spot: Spot,
    /// If so, only a corpse can lie there.
    is_deadly: bool,
}

struct Ranger {
    chart: Chart,
    floors: FxHashMap<Cell, Floor>,
    /// The tiles with a floor that no wall seals off from the start.
    open: FxHashSet<Cell>,
    links: FxHashMap<Key, Rc<[Link]>>,
}

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    /// The corpses since the last real ground.
    corpses: u32,
    is_on_step: bool,
}

impl Visit {
    fn on_ground(spot: Spot) -> Self {
        Self {
            spot,
            corpses: 0,
            is_on_step: false,
        }
    }
}

/// A [`check::reach::ReachModel`].
pub fn range(graph: &Graph, strangers: &[Area]) -> Option<Box<dyn Range>> {
    let mut chart = Chart::read(graph, Outlook::ALL[0])?;
    let floors = floors_of(&chart);
    for area in strangers {
        chart.add(Rect::of(area, &chart.terrain), BERTH, Touch::Shred);
    }
    Some(Box::new(Ranger {
        chart,
        floors,
        open: FxHashSet::default(),
        links: FxHashMap::default(),
    }))
}

/// By the tile that a hero on each has its centre in.
fn floors_of(chart: &Chart) -> FxHashMap<Cell, Floor> {
    let walls = &chart.terrain.walls;
    let wall_tops = walls.iter().filter(|&(_, is_wall)| is_wall);
    let wall_tops = wall_tops.map(|(cell, _)| [cell.centre()[0], cell.y as f32 + 1.0]);
    let solid_tops = chart.solids.iter().flat_map(|solid| {
        let columns = (solid.left.round() as i32).max(0)..(solid.right.round() as i32);
        (columns.take(walls.width() as usize)).map(|x| [x as f32 + 0.5, solid.top])
    });
    let mut floors = FxHashMap::default();
    for [x, top] in wall_tops.chain(solid_tops) {
        let (y, pile) = (top + chart.half, 0);
        let tile = Cell::containing([x, y]);
        if !walls.is_wall(tile) {
            let is_deadly = matches!(chart.touch_at(x, y), Some(Touch::Zap | Touch::Shred));
            let spot = Spot { x, y, pile };
            floors.insert(tile, Floor { spot, is_deadly });
        }
    }
    floors
}

/// Whether the straight way between two spots meets a rectangle.
fn crosses(from: Spot, to: Spot, rect: &Rect) -> bool {
    let looks = ((to.x - from.x).hypot(to.y - from.y) * 2.0).ceil().max(1.0);
    (1..=looks as u32).any(|look| {
        let along = |from: f32, to: f32| from + (to - from) * look as f32 / looks;
        let (x, y) = (along(from.x, to.x), along(from.y, to.y));
        rect.overlaps(&Rect::around(x, y, 0.0, 0.0))
    })
}

impl Ranger {
    /// Where a hero that comes to life at a place ends up standing.
    fn landing(&self, [x, y]: [f32; 2]) -> Option<Spot> {
        let vicinity = Vicinity::of(&self.chart, x, 2.0);
        let place @ [aim, _] = vicinity.room_near(x, y);
        let stay = Move {
            aim,
            ..Move::default()
        };
        let landing = vicinity.fly(place, stay)?;
        landing.touch.is_none().then_some(Spot {
            x: landing.hero.x,
            y: landing.hero.y,
            pile: 0,
        })
    }

    fn open_up(&mut self, from: Cell) {
        let walls = &self.chart.terrain.walls;
        if !self.open.contains(&from) {
            let sides = |&cell: &Cell| {
                let sides = Cell::SIDES.map(|(x, y)| cell.step(x, y));
                sides.into_iter().filter(|&it| !walls.is_wall(it))
            };
            let tiles = bfs_reach(from, sides).filter(|it| self.floors.contains_key(it));
            self.open.extend(tiles);
        }
    }

    /// Whether a jump from this step, or from a higher one on it, might lead to a new floor.
    fn is_worth_climbing(&self, step: Spot, visited: &FxHashSet<Cell>) -> bool {
        let (far, gait) = (sight(&self.chart), &self.chart.gait);
        let steps_left = self.chart.outlook.highest_pile.saturating_sub(step.pile);
        let rise = gait.jump_speed.powi(2) / (2.0 * gait.gravity) + f32::from(steps_left);
        let view = Rect {
            top: step.y + rise.min(far),
            ..Rect::around(step.x, step.y, far, far)
        };
        (view.cells(&self.chart.terrain.walls))
            .any(|tile| self.open.contains(&tile) && !visited.contains(&tile))
    }

    fn links_from(&mut self, spot: Spot) -> Rc<[Link]> {
        let known = self.links.entry(spot.key());
        (known.or_insert_with(|| links_from(&self.chart, spot).into())).clone()
    }
}

impl Range for Ranger {
    fn counts_bodies(&self) -> bool {
        true
    }

    fn is_ground(&self, tile: Cell) -> bool {
        self.floors.get(&tile).is_some_and(|it| !it.is_deadly)
    }

    fn spread(&mut self, start: Vec2, known: &Tiles, checkpoints: &[(usize, Area)]) -> Spread {
        let sensor = |area| Rect::of(area, &self.chart.terrain).grown(self.chart.half);
        let sensors: Vec<_> = (checkpoints.iter().map(|(it, area)| (*it, sensor(area)))).collect();
        let mut known: Vec<_> = (known.iter().map(|(&tile, &deaths)| (tile, deaths))).collect();
        known.sort_by_key(|(tile, _)| (tile.x, tile.y));
        let known = known.into_iter().filter_map(|(tile, deaths)| {
            let spot = self.floors.get(&tile)?.spot;
            let is_free = (Vicinity::of(&self.chart, spot.x, 2.0).blocker(spot.x, spot.y))
                .is_none()
                && self.chart.touch_at(spot.x, spot.y).is_none()
                && !sensors.iter().any(|(_, it)| crosses(spot, spot, it));
            is_free.then_some((spot, deaths))
        });
        let first = self.landing(self.chart.terrain.to_grid(start));
        let sources: Vec<_> = first.map(|it| (it, 0)).into_iter().chain(known).collect();

        // Whether a step is worth it depends on all that fewer deaths reach, so those come first.
        let mut waiting = BTreeMap::<u32, Vec<Visit>>::new();
        for (spot, deaths) in sources {
            self.open_up(Cell::containing([spot.x, spot.y]));
            (waiting.entry(deaths).or_default()).push(Visit::on_ground(spot));
        }
        let mut spread = Spread::default();
        let (mut done, mut visited) = (FxHashSet::default(), FxHashSet::default());
        while let Some(mut fewest) = waiting.first_entry() {
            let (deaths, Some(visit)) = (*fewest.key(), fewest.get_mut().pop()) else {
                fewest.remove();
                continue;
            };
            let from = visit.spot;
            if !done.insert(from.key())
                || visit.is_on_step && !self.is_worth_climbing(from, &visited)
            {
                continue;
            }
            let foot = from.y - 2.0 * self.chart.half * f32::from(from.pile);
            let tile = Cell::containing([from.x, foot]);
            visited.insert(tile);
            if from.pile == 0 && self.is_ground(tile) {
                note(&mut spread.tiles, tile, deaths);
            }
            let far = sight(&self.chart);
            let near = |(_, it): &&(_, Rect)| it.left < from.x + far && it.right > from.x - far;
            let near: Vec<_> = sensors.iter().filter(near).collect();
            for &Link { deed, end, .. } in self.links_from(from).iter() {
                let deaths = deaths + u32::from(deed.takes_a_life());
                let corpses = if end.pile > 0 { visit.corpses + 1 } else { 0 };
                if end.pile > self.chart.outlook.highest_pile || corpses > self.chart.most_corpses {
                    continue;
                }
                if let Some((checkpoint, _)) = near.iter().find(|it| crosses(from, end, &it.1)) {
                    note(&mut spread.checkpoints, *checkpoint, deaths);
                } else if deed != Deed::Finish && !done.contains(&end.key()) {
                    let visit = Visit {
                        spot: end,
                        corpses,
                        is_on_step: deed == Deed::Step,
                    };
                    waiting.entry(deaths).or_default().push(visit);
                }
            }
        }
        spread
    }
}
