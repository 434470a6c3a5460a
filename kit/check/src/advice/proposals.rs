//! The edits that might open a way, before any has been played.

use super::chart::{Chart, Ground, square};
use super::moves::View;
use super::things::Nature;
use super::way::{Means, Need, Nerve, Step, way_to};
use super::words::{count, shift};
use crate::bot::Patience;
use rules::finding::LevelEdit;
use rules::grid::Cell;
use rules::playtest::Place;
use sim::space::Vec2;
use std::collections::HashSet;

/// An edit adds and removes at most this many tiles in all.
pub const MOST_TILES: usize = 8;
/// An obstacle or the goal is moved at most this far, in tiles.
const FURTHEST_NUDGE: i32 = 4;
/// A move counts as one tile for each tile that it goes, up to this many.
const LARGEST_MOVE: usize = 4;
/// Needs that are further apart belong to different obstacles, in tiles.
const ONE_OBSTACLE: i32 = 8;

/// How well an edit keeps to what the designer meant. The first is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tact {
    Keeps,
    /// It leads around a door or puts a thing out of sight, which then has no purpose.
    Bypasses,
    MovesTheGoal,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub edit: LevelEdit,
    pub tact: Tact,
    pub nerve: Nerve,
    /// What it brings within reach, if that is not the goal.
    pub purpose: Option<String>,
}

impl Proposal {
    pub fn size(&self) -> usize {
        match &self.edit {
            LevelEdit::Walls { add, remove } => add.len() + remove.len(),
            LevelEdit::Move { from, to, .. } => {
                let far = (Vec2::from(*to) - Vec2::from(*from)).norm();
                (far.ceil() as usize).min(LARGEST_MOVE)
            }
        }
    }

    pub fn message(&self) -> String {
        let deed = match &self.edit {
            LevelEdit::Move { name, from, to } => {
                let step = Vec2::from(*to) - Vec2::from(*from);
                format!("Move \"{name}\" {}", shift(step))
            }
            LevelEdit::Walls { add, remove } => {
                let [added, removed] = [add, remove].map(|it| count(it.len(), "wall tile"));
                match (add.len(), remove.len()) {
                    (_, 0) => format!("Add {added} to stand on"),
                    (0, _) => format!("Remove {removed}"),
                    (more, _) => format!("Remove {removed} and add {more} to stand on"),
                }
            }
        };
        match &self.purpose {
            Some(purpose) => format!("{deed}, so that {purpose} can be reached."),
            None => format!("{deed}."),
        }
    }

    /// Each with one tile fewer.
    pub fn smaller(&self) -> Vec<Self> {
        let LevelEdit::Walls { add, remove } = &self.edit else {
            return Vec::new();
        };
        let without = |gone: &Place| {
            let [add, remove] = [add, remove].map(|all| but(all, &[*gone]));
            self.with(LevelEdit::Walls { add, remove })
        };
        let all = add.iter().chain(remove).map(without);
        all.filter(|it| it.size() > 0).collect()
    }

    /// This one and then another, if both are of tiles and together they are still few.
    pub fn and(&self, next: &Self) -> Option<Self> {
        let (
            LevelEdit::Walls { add, remove },
            LevelEdit::Walls {
                add: on,
                remove: off,
            },
        ) = (&self.edit, &next.edit)
        else {
            return None;
        };
        let both = Self {
            edit: LevelEdit::Walls {
                add: [but(add, off), but(&but(on, remove), add)].concat(),
                remove: [but(remove, on), but(&but(off, add), remove)].concat(),
            },
            tact: self.tact.max(next.tact),
            nerve: self.nerve,
            purpose: (self.purpose.clone()).filter(|_| self.purpose == next.purpose),
        };
        (1..=MOST_TILES).contains(&both.size()).then_some(both)
    }

    fn with(&self, edit: LevelEdit) -> Self {
        Self {
            edit,
            ..self.clone()
        }
    }
}

fn but(all: &[Place], gone: &[Place]) -> Vec<Place> {
    all.iter()
        .copied()
        .filter(|it| !gone.contains(it))
        .collect()
}

/// The likeliest first. `way` is the cheapest one to the goals.
pub fn all(chart: &Chart, goals: &[usize], way: &[Step], patience: &mut Patience) -> Vec<Proposal> {
    let Some(first) = way.iter().position(|step| step.need.is_some()) else {
        return Vec::new();
    };
    let planner = Planner {
        chart,
        way,
        lead_in: &way[..first],
    };
    let (mut all, mut around) = (Vec::new(), Tact::Keeps);
    if let Some(Need::Pass(thing)) = way[first].need {
        if chart.things[thing].nature == Nature::Door {
            all.extend(planner.openings(thing, patience));
            around = Tact::Bypasses;
        }
        all.extend(planner.nudges(thing, around));
    }
    for nerve in [Nerve::Careful, Nerve::Daring] {
        all.extend(planner.tiles(goals, nerve, around, patience));
    }
    let has_others = !all.is_empty();
    let nearer = goals.iter().filter_map(|&goal| planner.nearer_goal(goal));
    all.extend(nearer.filter(|it| it.tact == Tact::Keeps || !has_others));
    all.sort_by_key(|it| (it.tact, it.nerve == Nerve::Daring, it.size()));
    all
}

struct Planner<'a> {
    chart: &'a Chart,
    way: &'a [Step],
    /// The way up to its first need.
    lead_in: &'a [Step],
}

impl Planner<'_> {
    /// All the tiles that a way to some things needs, and those of its first obstacle alone, since a
    /// machine may deal with the others. In case a hole is too tight, one more has wider ones.
    fn tiles(
        &self,
        things: &[usize],
        nerve: Nerve,
        tact: Tact,
        patience: &mut Patience,
    ) -> Vec<Proposal> {
        let way = way_to(self.chart, things, Means::Tiles(nerve), patience).unwrap_or_default();
        let needs: Vec<_> = way.iter().copied().filter(|it| it.need.is_some()).collect();
        let holes = way.windows(2).filter(|it| it[1].need == Some(Need::Dig));
        let widening = holes.map(|pair| {
            let is_level = pair[0].cell.y == pair[1].cell.y;
            let cell = pair[1].cell.step((!is_level).into(), is_level.into());
            Step { cell, ..pair[1] }
        });
        let widening = widening.filter(|it| self.chart.tile(it.cell).ground == Ground::Wall);
        let roomy: Vec<_> = needs.iter().copied().chain(widening).collect();
        let is_near = |a: &Step, b: &Step| distance(a.cell, b.cell) <= ONE_OBSTACLE.pow(2);
        let first = needs.chunk_by(is_near).next().unwrap_or_default();
        let proposal = |steps: &[Step], nerve| {
            let places = |need, dy| {
                let mut seen = HashSet::new();
                let steps = steps.iter().filter(|it| it.need == Some(need));
                let cells = steps.map(|it| it.cell.step(0, dy));
                let cells = cells.filter(|&cell| seen.insert(cell));
                cells.map(|cell| self.chart.place(cell)).collect()
            };
            let (add, remove) = (places(Need::Build, -1), places(Need::Dig, 0));
            Proposal {
                edit: LevelEdit::Walls { add, remove },
                tact,
                nerve,
                purpose: None,
            }
        };
        let all = [(&needs[..], nerve), (&roomy, nerve), (first, Nerve::Daring)];
        let all = all.into_iter().map(|(steps, nerve)| proposal(steps, nerve));
        (all.filter(|it| (1..=MOST_TILES).contains(&it.size()))).collect()
    }

    /// Edits that let a door do its job.
    fn openings(&self, door: usize, patience: &mut Patience) -> Vec<Proposal> {
        let chart = self.chart;
        let openers = chart.openers_of(door);
        let missed = openers.iter().copied().filter(|&it| !chart.was_reached(it));
        let missed: Vec<_> = missed.collect();
        let mut all = Vec::new();
        for nerve in [Nerve::Careful, Nerve::Daring] {
            let ways = missed.iter().filter_map(|&opener| {
                let tiles = self.tiles(&[opener], nerve, Tact::Keeps, patience);
                Some(Proposal {
                    purpose: Some(chart.things[opener].title()),
                    ..tiles.into_iter().next()?
                })
            });
            all.extend(ways.map(Some).reduce(|a, b| a?.and(&b?)).flatten());
        }
        // One that was reached is too far from the door for the hero to get through in time.
        let (opener, near, purpose) = match (&missed[..], &openers[..]) {
            (&[opener], _) => (opener, opener, Some("it".to_owned())),
            ([], &[opener]) => (opener, door, None),
            _ => return all,
        };
        let spot = self.nearest_ground(chart.cell_at(chart.things[near].place));
        all.extend(spot.map(|spot| Proposal {
            purpose,
            ..self.moving(opener, spot, Tact::Keeps)
        }));
        all
    }

    /// The shortest moves of an obstacle off the way, and clear of where lives begin and end.
    fn nudges(&self, thing: usize, tact: Tact) -> Vec<Proposal> {
        let chart = self.chart;
        let (home, cells) = (
            chart.cell_at(chart.things[thing].place),
            chart.cells_of(thing),
        );
        let stops = chart
            .things
            .iter()
            .filter(|it| it.is_checkpoint || it.is_goal);
        let stops = stops.map(|it| chart.cell_at(it.place)).chain([chart.start]);
        let kept_clear: HashSet<_> = (stops.flat_map(|stop| square(stop, 1)))
            .chain(self.way.iter().map(|step| step.cell))
            .collect();
        let is_clear = |spot: &Cell| {
            let mut moved = (cells.iter()).map(|it| it.step(spot.x - home.x, spot.y - home.y));
            let is_own = chart.tile(*spot).thing == Some(thing) && !chart.is_wall(*spot);
            (chart.is_empty(*spot) || is_own) && moved.all(|it| !kept_clear.contains(&it))
        };
        let mut spots: Vec<_> = square(home, FURTHEST_NUDGE).filter(is_clear).collect();
        let tact_of = |spot| match chart.is_in_sight(home, spot) {
            true => tact,
            false => Tact::Bypasses,
        };
        spots.sort_by_key(|&spot| (tact_of(spot), distance(home, spot)));
        let spots = spots.into_iter().filter(|&spot| spot != home).take(2);
        (spots.map(|spot| self.moving(thing, spot, tact_of(spot)))).collect()
    }

    /// Onto ground close by. That is the natural cure only for a goal that is inside a wall.
    fn nearer_goal(&self, goal: usize) -> Option<Proposal> {
        let home = self.chart.cell_at(self.chart.things[goal].place);
        let spot = self.nearest_ground(home)?;
        let is_nudge = distance(home, spot) <= FURTHEST_NUDGE.pow(2)
            && distance(home, spot) < distance(self.chart.start, spot);
        let tact = match self.chart.is_wall(home) {
            true => Tact::Keeps,
            false => Tact::MovesTheGoal,
        };
        is_nudge.then(|| self.moving(goal, spot, tact))
    }

    /// The nearest free tile in which the hero is known or expected to stand.
    fn nearest_ground(&self, to: Cell) -> Option<Cell> {
        let chart = self.chart;
        let known = (chart.reached.iter().copied()).chain(self.lead_in.iter().map(|it| it.cell));
        let is_firm = |cell: Cell| {
            let is_on_wall = chart.is_wall(cell.step(0, -1)) && chart.has_footing(cell);
            is_on_wall || matches!(chart.view, View::Above)
        };
        (known.filter(|&cell| chart.is_empty(cell) && is_firm(cell)))
            .min_by_key(|&cell| distance(cell, to))
    }

    /// By whole tiles, so that it stands in its new tile as it did in its old one.
    fn moving(&self, thing: usize, to: Cell, tact: Tact) -> Proposal {
        let (chart, thing) = (self.chart, &self.chart.things[thing]);
        let step = chart.centre(to) - chart.centre(chart.cell_at(thing.place));
        Proposal {
            edit: LevelEdit::Move {
                name: thing.name.clone(),
                from: thing.place.into(),
                to: (thing.place + step).into(),
            },
            tact,
            nerve: Nerve::Careful,
            purpose: None,
        }
    }
}

/// Squared, in tiles.
fn distance(a: Cell, b: Cell) -> i32 {
    let squared = |a: i32, b: i32| a.saturating_sub(b).saturating_pow(2);
    squared(a.x, b.x).saturating_add(squared(a.y, b.y))
}
