//! What a body touches: where it is, and on the way that it took through a tick.

use crate::piece::{Piece, ordinary_step};
use rules::grid::Cell;
use sim::space::Vec2;
use sim::{Area, Bounds};

/// A fast body takes this many looks for each of its thicknesses that it goes.
const LOOKS_PER_THICKNESS: f32 = 4.0;
/// In tiles.
const SHORTEST_HOP: f32 = 0.01;

/// The way of a body's centre through one tick. Times are shares of the tick.
#[derive(Clone, Debug)]
pub struct Way {
    /// As the body is turned at the end.
    area: Area,
    turn: f32,
    places: Vec<(f32, Vec2)>,
}

impl Way {
    pub(super) fn new(piece: &Piece, start: Vec2, bends: &[(f32, Vec2)], end: Vec2) -> Self {
        Self {
            area: piece.area.clone(),
            turn: piece.turn,
            places: [&[(0.0, start)], bends, &[(1.0, end)]].concat(),
        }
    }

    /// Each time and place at which it starts, bends or ends.
    pub fn places(&self) -> &[(f32, Vec2)] {
        &self.places
    }

    pub fn end(&self) -> Vec2 {
        self.places[self.places.len() - 1].1
    }

    /// Whether it is too long for one look at its end, if things near it go as far as `others`.
    pub fn is_fast(&self, others: f32) -> bool {
        self.length_past(Vec2::zeros()) + others > ordinary_step(&self.area)
    }

    fn length_past(&self, step: Vec2) -> f32 {
        let legs = self.places.windows(2);
        legs.map(|leg| (leg[1].1 - leg[0].1 - step * (leg[1].0 - leg[0].0)).norm())
            .sum()
    }

    /// When the body first meets a sensor that has itself gone `step`, in a manner that `counts`.
    /// `None` too if they pass so slowly that one look where the tick ends will do.
    pub fn first_touch(
        &self,
        sensor: &Area,
        step: Vec2,
        counts: impl Fn(&Area, &Area) -> bool,
    ) -> Option<f32> {
        if self.length_past(step) <= ordinary_step(&self.area) {
            return None;
        }
        let hop = (self.area.thickness() / LOOKS_PER_THICKNESS).max(SHORTEST_HOP);
        let within = self.area.reach + sensor.reach;
        let sensor_at = |time: f32| sensor.centre - step * (1.0 - time);
        self.places.windows(2).find_map(|leg| {
            let [(start, from), (end, to)] = [leg[0], leg[1]];
            let (ahead, passing) = (sensor_at(start) - from, to - from - step * (end - start));
            let length = passing.norm().max(hop);
            // Only the stretch that comes near enough is looked at.
            let nearest = (ahead.dot(&passing) / length).clamp(0.0, length);
            if (ahead - passing * (nearest / length)).norm() > within + hop {
                return None;
            }
            let (first, last) = ((nearest - within).max(0.0), (nearest + within).min(length));
            let looks = ((last - first) / hop).ceil() as u16;
            (1..=looks).find_map(|look| {
                let share = (first + (last - first) * f32::from(look) / f32::from(looks)) / length;
                let time = start + (end - start) * share;
                let body = (self.area).moved(from + (to - from) * share, -self.turn * (1.0 - time));
                let sensor = sensor.moved(sensor_at(time), 0.0);
                (body.would_touch(body.centre, &sensor) && counts(&body, &sensor)).then_some(time)
            })
        })
    }
}

/// Whether a sensor reaches into an open tile that the hero is in. A hero sinks a little into what
/// it bumps, and must not touch what lies behind that, such as past walls that meet at a corner.
pub fn is_on_the_same_side(
    hero: &Area,
    sensor: &Area,
    level: Bounds,
    is_wall_at: impl Fn(Vec2) -> bool,
) -> bool {
    let tile = |cell: Cell| Area::square(level.min + Vec2::from(cell.centre()), 0.5);
    let is_inside = |place: Vec2| level.min < place && place < level.max;
    let mut tiles = vec![Cell::containing((hero.centre - level.min).into())];
    let mut next = 0;
    while let Some(&cell) = tiles.get(next).filter(|_| is_inside(hero.centre)) {
        if sensor.would_touch(sensor.centre, &tile(cell)) {
            return true;
        }
        for cell in Cell::SIDES.map(|(x, y)| cell.step(x, y)) {
            let beside = tile(cell);
            if !tiles.contains(&cell)
                && is_inside(beside.centre)
                && hero.would_touch(hero.centre, &beside)
                && !is_wall_at(beside.centre)
            {
                tiles.push(cell);
            }
        }
        next += 1;
    }
    false
}
