//! Naming the first thing that a way needs changed.

use super::chart::Chart;
use super::moves::{Jump, View};
use super::things::{Nature, Thing};
use super::way::{Need, Step};
use super::words::{capital, figure, tiles};
use rules::finding::Blocker;
use rules::grid::Cell;

/// `None` if the way needs nothing.
pub fn name(chart: &Chart, way: &[Step]) -> Option<Blocker> {
    let first = way.iter().position(|step| step.need.is_some())?;
    let (before, rest) = way.split_at(first);
    let (cell, need) = (rest[0].cell, rest[0].need?);
    let thickness = (rest.iter().filter(|step| !step.stands))
        .take_while(|step| step.need == Some(Need::Dig))
        .count() as i32;
    let closed_by = |what: &str| {
        let message = format!("A {what} {} thick closes the way.", tiles(thickness));
        at(chart, cell, message)
    };
    let jump = match (need, chart.view) {
        (Need::Pass(thing), View::Above) => return Some(of_thing(chart, thing)),
        (_, View::Above) => return Some(closed_by("wall")),
        (_, View::Side(jump)) => jump,
    };

    let is_real_ground = |step: &&Step| {
        let is_open = !chart.is_wall(step.cell) && !chart.tile(step.cell).is_barred;
        step.stands && step.need.is_none() && is_open
    };
    let from = before.iter().rfind(is_real_ground).or(before.first())?.cell;
    let to = rest.iter().find(is_real_ground);
    let stretch = Stretch {
        chart,
        jump,
        from,
        to: to.or(rest.last())?.cell,
        ends_in_the_air: to.is_none() && !chart.has_footing(rest.last()?.cell),
    };
    let entered_from = before.last()?.cell;
    Some(match (need, cell.y - entered_from.y) {
        (Need::Pass(thing), _) => stretch.past(thing),
        (Need::Dig, 0) => (stretch.wall(cell, entered_from.x)).unwrap_or_else(|| closed_by("wall")),
        (Need::Dig, ..0) => closed_by("floor"),
        (Need::Dig, _) => stretch.gap().unwrap_or_else(|| closed_by("ceiling")),
        _ => (stretch.obstacle().or_else(|| stretch.gap())).unwrap_or_else(|| stretch.ledge()),
    })
}

fn at(chart: &Chart, cell: Cell, message: String) -> Blocker {
    let place = chart.place(cell);
    Blocker { place, message }
}

fn of_thing(chart: &Chart, index: usize) -> Blocker {
    let thing = &chart.things[index];
    let trouble = match thing.nature {
        Nature::Door => of_door(chart, index),
        Nature::Hazard => "hurts on touch, and leaves no room to get past.".into(),
        Nature::Guard => "guards the way, and no moment was found to get past it.".into(),
        Nature::Ledge => "cannot be dropped through, and there is no other way down.".into(),
        Nature::Solid => "is solid and never moves, and leaves no room to get past.".into(),
        _ => "stands in the way, and no run got past it.".into(),
    };
    Blocker {
        place: thing.place.into(),
        message: format!("{} {trouble}", capital(&thing.title())),
    }
}

fn of_door(chart: &Chart, door: usize) -> String {
    let openers = chart.openers_of(door);
    let missed = openers.iter().find(|&&it| !chart.was_reached(it));
    let title = |&it: &usize| chart.things[it].title();
    match (missed.map(title), &openers[..]) {
        (Some(opener), _) if chart.things[door].triggers.is_empty() => {
            format!("never opened, and {opener} was never reached.")
        }
        (Some(opener), _) => format!("stays shut, because {opener} was never reached."),
        (None, []) => "is solid, and never opened or moved out of the way.".into(),
        (None, [only]) => format!(
            "was shut whenever the hero came to it. The hero reached {}, but nothing kept the way open.",
            title(only)
        ),
        (None, all) => format!(
            "was shut whenever the hero came to it. The hero reached all {} things that it waits for, but nothing kept them on together.",
            all.len()
        ),
    }
}

/// The part of a way, seen from the side, between the last real ground and the next.
struct Stretch<'a> {
    chart: &'a Chart,
    jump: Jump,
    from: Cell,
    to: Cell,
    ends_in_the_air: bool,
}

impl Stretch<'_> {
    fn forwards(&self) -> i32 {
        (self.to.x - self.from.x).signum()
    }

    /// How far one can walk from a tile towards the column `limit`.
    fn edge(&self, mut cell: Cell, limit: i32) -> Cell {
        let is_walkable = |it: Cell| {
            !self.chart.is_wall(it) && !self.chart.tile(it).is_barred && self.chart.has_footing(it)
        };
        let step = (limit - cell.x).signum();
        while cell.x != limit && is_walkable(cell.step(step, 0)) {
            cell.x += step;
        }
        cell
    }

    fn against_a_jump(&self) -> String {
        let bodies = match self.chart.has_bodies && !self.chart.reached.is_empty() {
            true => " No pile of bodies made up the rest.",
            false => "",
        };
        format!("and a jump rises {}.{bodies}", figure(self.jump.height))
    }

    /// A thing, or the whole row of hazards that it begins if that is too long to jump.
    fn past(&self, thing: usize) -> Blocker {
        let near = self.edge(self.from, self.to.x);
        let width = (self.edge(self.to, near.x).x - near.x).abs() - 1;
        let is_row = self.hazard_beyond(near).is_some() && width as f32 > self.jump.length;
        (self.gap().filter(|_| is_row)).unwrap_or_else(|| of_thing(self.chart, thing))
    }

    /// One that stays where it is, in or on the floor.
    fn hazard_beyond(&self, edge: Cell) -> Option<&Thing> {
        let cells = [0, -1].map(|dy| edge.step(self.forwards(), dy));
        let mut hazards = cells.into_iter().filter_map(|it| self.chart.hazard_in(it));
        hazards.find(|it| it.nature == Nature::Hazard)
    }

    /// The wall or the thing that a walk runs into.
    fn obstacle(&self) -> Option<Blocker> {
        let edge = self.edge(self.from, self.to.x);
        let ahead = edge.step(self.forwards(), 0);
        let tile = self.chart.tile(ahead);
        match tile.thing.filter(|_| tile.is_barred) {
            _ if edge.x == self.to.x => None,
            Some(thing) => Some(self.past(thing)),
            None => self.wall(ahead, edge.x),
        }
    }

    /// `None` unless there is one in `cell` whose top can be seen from the column `near`.
    fn wall(&self, cell: Cell, near: i32) -> Option<Blocker> {
        let chart = self.chart;
        let mut top = cell;
        while chart.is_wall(top) {
            top.y += 1;
            if !chart.contains(top) || chart.is_wall(Cell { x: near, ..top }) {
                return None;
            }
        }
        let height = top.y - self.from.y + i32::from(chart.is_on_bodies(self.from));
        (top != cell && height > self.jump.rows()).then(|| {
            let (height, jump) = (tiles(height), self.against_a_jump());
            at(chart, cell, format!("A wall is {height} high, {jump}"))
        })
    }

    fn gap(&self) -> Option<Blocker> {
        let chart = self.chart;
        let near = self.edge(self.from, self.to.x);
        let far = self.edge(self.to, near.x);
        let (width, rise) = ((far.x - near.x).abs() - 1, far.y - near.y);
        let is_long = width as f32 > self.jump.length;
        if width < 1 || rise > self.jump.rows() && !is_long {
            return None;
        }
        let what = match self.hazard_beyond(near) {
            Some(first) => format!("The row of hazards that begins with {}", first.title()),
            None => "A gap".into(),
        };
        let (across, length) = (tiles(width), figure(self.jump.length));
        let message = match rise {
            _ if self.ends_in_the_air => {
                format!("The goal is {across} beyond the last ground, and a jump covers {length}.")
            }
            1.. => format!(
                "{what} is {across} wide, with its far side {} higher, and a level jump covers {length}.",
                tiles(rise)
            ),
            _ if is_long => format!("{what} is {across} wide, and a jump covers {length}."),
            _ => format!("{what} is {across} wide, with too little room above it for a jump."),
        };
        let middle = near.step(self.forwards() * (width + 1) / 2, 0);
        Some(at(chart, middle, message))
    }

    fn ledge(&self) -> Blocker {
        let what = match self.ends_in_the_air {
            true => "The goal",
            false => "The next ledge",
        };
        let message = match self.to.y - self.from.y {
            rise if rise > self.jump.rows() => format!(
                "{what} is {} above the nearest ground, {}",
                tiles(rise),
                self.against_a_jump()
            ),
            _ => format!("{what} cannot be reached with one jump from the nearest ground."),
        };
        at(self.chart, self.to, message)
    }
}
