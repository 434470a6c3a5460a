//! The way from all that was reached to a thing that takes the least changing of the level.

use super::chart::{Chart, Ground};
use super::moves::{Effort, Move, Moves, View};
use super::things::Nature;
use crate::bot::Patience;
use pathfinding::directed::dijkstra::dijkstra;
use rules::grid::Cell;
use std::collections::HashSet;

/// What a way pays for a tile that is added or removed. A thing is a little cheaper, so that it is
/// blamed before the wall beside it, and a door is blamed first.
const TILE: u32 = 10_000;
const THING: u32 = 9_000;
const DOOR: u32 = 6_000;
/// For what the hero can probably do, but was not seen to.
const DOUBT: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nerve {
    Careful,
    /// It makes the longest jumps, and builds under any place in the air that was reached.
    Daring,
}

/// What a way may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Tiles(Nerve),
    TilesAndThings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The step's wall must go.
    Dig,
    /// There must be a wall under the step.
    Build,
    /// This thing must let the hero by.
    Pass(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub cell: Cell,
    pub stands: bool,
    pub need: Option<Need>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pose {
    Outset,
    Standing(Cell),
    Passing(Cell),
}

struct Edge<'a> {
    to: Pose,
    cost: u32,
    by: Option<&'a Move>,
}

struct Planner<'a> {
    chart: &'a Chart,
    moves: Moves,
    means: Means,
    targets: HashSet<Cell>,
}

/// To any of `things`. `None` if bedrock is in the way or the time runs out.
pub fn way_to(
    chart: &Chart,
    things: &[usize],
    means: Means,
    patience: &mut Patience,
) -> Option<Vec<Step>> {
    let planner = Planner {
        chart,
        moves: Moves::of(chart.view),
        means,
        targets: things.iter().flat_map(|&it| chart.cells_of(it)).collect(),
    };
    let mut lasts = true;
    let onward = |&pose: &Pose| {
        lasts = lasts && patience.lasts();
        let edges = if lasts { planner.edges(pose) } else { vec![] };
        edges.into_iter().map(|edge| (edge.to, edge.cost))
    };
    let is_there = |pose: &Pose| match pose {
        Pose::Outset => false,
        Pose::Standing(cell) | Pose::Passing(cell) => planner.targets.contains(cell),
    };
    let (poses, _) = dijkstra(&Pose::Outset, onward, is_there)?;
    let steps = poses.windows(2).flat_map(|it| planner.steps(it[0], it[1]));
    lasts.then(|| steps.collect())
}

impl Planner<'_> {
    fn edges(&self, from: Pose) -> Vec<Edge<'_>> {
        let edge = |to, cost| Edge { to, cost, by: None };
        let landing = |cell| Some(edge(Pose::Standing(cell), self.footing(cell)?));
        let is_side_on = matches!(self.chart.view, View::Side(_));
        let (cell, moves, landing) = match from {
            Pose::Outset => {
                let outsets = self.chart.reached.iter().filter(|&&it| self.is_outset(it));
                let outsets = outsets.filter_map(|&cell| match is_side_on {
                    true => landing(cell),
                    false => Some(edge(Pose::Passing(cell), 0)),
                });
                let start = edge(Pose::Passing(self.chart.start), 0);
                return outsets.chain([start]).collect();
            }
            Pose::Standing(cell) => (cell, &self.moves.standing, None),
            Pose::Passing(cell) => (cell, &self.moves.passing, landing(cell)),
        };
        let moves = moves.iter().filter_map(|it| self.edge(cell, it));
        let sent = (self.chart.tile(cell).exit).map(|exit| edge(Pose::Passing(exit), DOUBT));
        (moves.chain(landing.filter(|_| is_side_on)).chain(sent)).collect()
    }

    fn is_outset(&self, cell: Cell) -> bool {
        let chart = self.chart;
        // The hero must have been above the tile, too, to come down on what is built.
        let is_flown_through =
            self.means == Means::Tiles(Nerve::Daring) && chart.tile(cell.step(0, 1)).is_reached;
        !chart.is_wall(cell)
            && !chart.tile(cell).is_barred
            && (chart.has_footing(cell) || is_flown_through)
    }

    /// What it costs to stand in a tile.
    fn footing(&self, cell: Cell) -> Option<u32> {
        match self.chart.has_footing(cell) {
            true => Some(0),
            false => self.chart.is_empty(cell.step(0, -1)).then_some(TILE),
        }
    }

    fn edge<'a>(&self, from: Cell, by: &'a Move) -> Option<Edge<'a>> {
        let (chart, &(dx, dy)) = (self.chart, by.steps.last()?);
        let (tile, to) = (chart.tile(from), from.step(dx, dy));
        // Whatever the hero can do from where it has been, the real search has tried.
        let is_untried = !tile.is_tried && chart.has_footing(from);
        let is_possible = match by.effort {
            // Straight up, it lands only on a thing that it has gone through.
            Effort::Easy if dx == 0 && dy > 0 && matches!(chart.view, View::Side(_)) => {
                self.targets.contains(&to) || chart.tile(to.step(0, -1)).thing.is_some()
            }
            Effort::Easy => true,
            Effort::Bold => {
                let is_built = !chart.has_footing(from) || !chart.has_footing(to);
                is_untried || self.means == Means::Tiles(Nerve::Daring) && is_built
            }
            Effort::Boosted => is_untried && (chart.has_bodies || tile.is_near_help),
        };
        if !is_possible {
            return None;
        }
        let mut cost = by.strain + DOUBT * u32::from(by.effort != Effort::Easy);
        let mut before = from;
        for cell in by.cells_from(from) {
            cost += self.toll(std::mem::replace(&mut before, cell), cell)?.0;
        }
        Some(Edge {
            to: Pose::Passing(to),
            cost,
            by: Some(by),
        })
    }

    /// What it costs to enter a tile, and what that needs.
    fn toll(&self, from: Cell, cell: Cell) -> Option<(u32, Option<Need>)> {
        let tile = self.chart.tile(cell);
        let thing = match (tile.ground, tile.thing) {
            (Ground::Bedrock, _) => return None,
            (Ground::Wall, _) => return Some((TILE, Some(Need::Dig))),
            (Ground::Open, None) => return Some((0, None)),
            (Ground::Open, Some(thing)) => thing,
        };
        let before = self.chart.tile(from);
        let is_inside = before.thing == Some(thing) && before.is_barred == tile.is_barred;
        let nature = self.chart.things[thing].nature;
        let is_barred = tile.is_barred || nature == Nature::Ledge && cell.y < from.y;
        let price = match (is_barred, nature) {
            (true, _) if self.means != Means::TilesAndThings => return None,
            _ if is_inside => return Some((0, None)),
            (false, _) => return Some((DOUBT, None)),
            (true, Nature::Door) => DOOR,
            (true, _) => THING,
        };
        Some((price, Some(Need::Pass(thing))))
    }

    /// Those of the cheapest edge between two poses.
    fn steps(&self, from: Pose, to: Pose) -> Vec<Step> {
        let step = |cell, stands, need| Step { cell, stands, need };
        match (from, to) {
            (_, Pose::Outset) => Vec::new(),
            (_, Pose::Standing(cell)) => {
                let need = (!self.chart.has_footing(cell)).then_some(Need::Build);
                vec![step(cell, true, need)]
            }
            (Pose::Outset, Pose::Passing(cell)) => vec![step(cell, false, None)],
            (Pose::Standing(origin) | Pose::Passing(origin), Pose::Passing(end)) => {
                let edges = self.edges(from).into_iter().filter(|edge| edge.to == to);
                let by = edges.min_by_key(|edge| edge.cost).and_then(|edge| edge.by);
                let Some(by) = by else {
                    return vec![step(end, false, None)];
                };
                let mut before = origin;
                let steps = by.cells_from(origin).map(|cell| {
                    let toll = self.toll(std::mem::replace(&mut before, cell), cell);
                    step(cell, false, toll.and_then(|(_, need)| need))
                });
                steps.collect()
            }
        }
    }
}
