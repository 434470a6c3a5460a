//! Keeping fast bodies out of solids.
//!
//! The physics looks for contacts only where a tick begins, and its own continuous detection knows
//! nothing of a platform that runs into a body. So after each step, every loose body's way is swept
//! against all the others' ways. Ordinary bumps are left to the physics. This is plain geometry, so
//! that the bots' copy of the physics can use it too.

use crate::piece::{BUMPER, CORE, Give, ORDINARY_STEP, Piece, ordinary_step};
use crate::way::Way;
use fyrox::core::algebra::UnitComplex;
use rules::tick::TICK_SECONDS;
use sim::space::Vec2;

/// The share of an ordinary step that a hard hit leaves for the physics to bounce or pass on.
const SOFTENED: f32 = 0.9;
/// A body that is shoved this often in one tick is caught between two things.
const MOST_SHOVES: u32 = 8;
/// A shove that is less aslant to a wall than this sine cannot slide a body along it.
const LEAST_SLANT: f32 = 0.5;
/// A shove takes a body this much further than it must, in tiles, to cover rounding.
const HEAD_START: f32 = 0.01;
/// A meeting is found to within this share of the radius, in at most so many steps.
const TOLERANCE: f32 = 0.2;
const MOST_ADVANCES: u32 = 64;

/// What really became of a loose piece.
#[derive(Clone, Debug)]
pub struct Swept {
    /// Its index among the pieces.
    pub piece: usize,
    pub way: Way,
    /// `Some` if it hit something, so that it must be put at the end of its way, with this velocity.
    pub velocity: Option<Vec2>,
    /// Something unyielding pressed it against something else.
    pub is_crushed: bool,
}

/// Gives what became of each loose piece.
pub fn sweep(pieces: &[Piece]) -> Vec<Swept> {
    let (loose, firm): (Vec<_>, _) =
        (0..pieces.len()).partition(|&piece| pieces[piece].give == Give::Loose);
    let mut sweep = Sweep {
        pieces,
        courses: pieces.iter().map(Course::of).collect(),
        hits: Vec::new(),
    };
    for &body in &loose {
        sweep.look_ahead(body, &firm, 0.0);
        if 2.0 * pieces[body].step.norm() > ordinary_step(&pieces[body].area) {
            sweep.look_ahead(body, &loose, 0.0);
        }
    }
    while let Some(&hit) = sweep.hits.iter().min_by(|a, b| a.time.total_cmp(&b.time)) {
        let body = sweep.resolve(hit);
        (sweep.hits).retain(|hit| hit.body != body && hit.other != body);
        sweep.look_ahead(body, &firm, hit.time);
        sweep.look_ahead(body, &loose, hit.time);
    }
    loose.into_iter().map(|body| sweep.outcome(body)).collect()
}

/// Where a piece is heading for the rest of the tick. Times are shares of the tick.
struct Course {
    /// The times and places at which it changed course.
    bends: Vec<(f32, Vec2)>,
    end: Vec2,
    /// In tiles for a whole tick.
    step: Vec2,
    is_still: bool,
    velocity: Vec2,
    /// The corners of a box around all that it sweeps.
    low: Vec2,
    high: Vec2,
    /// The normal of the wall that has stopped it.
    wall: Option<Vec2>,
    /// Whether something unyielding drives it on.
    is_driven: bool,
    shoves: u32,
    is_crushed: bool,
}

impl Course {
    fn of(piece: &Piece) -> Self {
        let ([low, high], swing) = (piece.area.corners(), piece.swing());
        Self {
            bends: Vec::new(),
            end: piece.area.centre,
            step: piece.step,
            is_still: piece.step == Vec2::zeros() && swing == 0.0,
            velocity: piece.velocity,
            low: low.inf(&(low - piece.step)).add_scalar(-swing),
            high: high.sup(&(high - piece.step)).add_scalar(swing),
            wall: None,
            is_driven: piece.give == Give::Unyielding,
            shoves: 0,
            is_crushed: false,
        }
    }

    fn place_at(&self, time: f32) -> Vec2 {
        self.end - self.step * (1.0 - time)
    }

    fn bend(&mut self, time: f32, step: Vec2, reach: f32) {
        let place = self.place_at(time);
        self.bends.push((time, place));
        (self.end, self.step) = (place + step * (1.0 - time), step);
        self.is_still = step == Vec2::zeros();
        self.low = place.inf(&self.end).add_scalar(-reach);
        self.high = place.sup(&self.end).add_scalar(reach);
    }

    fn may_meet(&self, other: &Self) -> bool {
        !(self.is_still && other.is_still || self.is_crushed || other.is_crushed)
            && self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }
}

#[derive(Clone, Copy)]
struct Hit {
    time: f32,
    body: usize,
    other: usize,
    /// Points from the other towards the body.
    normal: Vec2,
    /// The step of the other's surface there.
    surface: Vec2,
}

struct Sweep<'a> {
    pieces: &'a [Piece],
    courses: Vec<Course>,
    /// Those that the present courses lead to.
    hits: Vec<Hit>,
}

impl Sweep<'_> {
    fn look_ahead(&mut self, body: usize, others: &[usize], now: f32) {
        for &other in others {
            if other != body
                && self.courses[body].may_meet(&self.courses[other])
                && self.pieces[body].collides_with(&self.pieces[other])
            {
                let hit = self.hit(body, other, now);
                self.hits.extend(hit);
            }
        }
    }

    fn hit(&self, mut body: usize, mut other: usize, now: f32) -> Option<Hit> {
        let thickness = |piece: usize| self.pieces[piece].area.thickness();
        let is_loose = self.pieces[other].give == Give::Loose;
        if is_loose && thickness(other) < thickness(body) {
            (body, other) = (other, body);
        }
        let (thickness, step) = (thickness(body), self.courses[body].step);
        let is_hard = |hit: &Hit| (hit.surface - step).dot(&hit.normal) > thickness * ORDINARY_STEP;
        let hit = match self.meeting(body, other, thickness * BUMPER, now) {
            Some(hit) if is_hard(&hit) => hit,
            _ if is_loose => return None,
            _ => self.meeting(body, other, thickness * CORE, now)?,
        };
        // Only what can crush it still moves a body that is caught.
        let (follower, leader) = self.follower_and_leader(hit);
        let (follower, leader) = (&self.courses[follower], &self.courses[leader]);
        (follower.shoves < MOST_SHOVES || leader.is_driven || leader.is_still).then_some(hit)
    }

    /// When a ball around `body`'s centre runs into `other`. The library's cast would not turn
    /// `other`, and is too coarse along a wall that is thousands of tiles high.
    fn meeting(&self, body: usize, other: usize, radius: f32, now: f32) -> Option<Hit> {
        let (course, theirs, piece) = (
            &self.courses[body],
            &self.courses[other],
            &self.pieces[other],
        );
        let (swing, mut time) = (piece.swing(), now);
        for _ in 0..MOST_ADVANCES {
            // In the frame in which the step left the other.
            let mut place = course.place_at(time) + (piece.area.centre - theirs.place_at(time));
            let (mut surface, mut ahead) = (theirs.step, UnitComplex::identity());
            if swing > 0.0 {
                let arm = place - piece.pivot;
                ahead = UnitComplex::new(piece.turn * (1.0 - time));
                surface += Vec2::new(-arm.y, arm.x) * piece.turn;
                place = piece.pivot + ahead * arm;
            }
            // A body that was put down inside a solid is left for the physics to push out.
            let away = piece.area.away_to(place)?;
            let gap = away.norm();
            let normal = ahead.inverse() * (away / gap);
            if gap <= radius * (1.0 + TOLERANCE) {
                return ((surface - course.step).dot(&normal) > 0.0).then_some(Hit {
                    time,
                    body,
                    other,
                    normal,
                    surface,
                });
            }
            // The shape is convex, so the gap cannot close any faster than this.
            let closing = (theirs.step - course.step).dot(&normal) + swing;
            time += (gap - radius) / closing;
            if closing <= 0.0 || time > 1.0 {
                break;
            }
        }
        None
    }

    /// Of two loose bodies, the faster gives way, unless it is being driven.
    fn follower_and_leader(&self, Hit { body, other, .. }: Hit) -> (usize, usize) {
        let rank = |piece: usize| {
            let course = &self.courses[piece];
            (course.is_driven, -course.step.norm())
        };
        if self.pieces[other].give == Give::Loose && rank(body) > rank(other) {
            (other, body)
        } else {
            (body, other)
        }
    }

    /// Gives the body that has changed course.
    fn resolve(&mut self, hit: Hit) -> usize {
        let (body, leader) = self.follower_and_leader(hit);
        let normal = if body == hit.body {
            hit.normal
        } else {
            -hit.normal
        };
        let (area, theirs) = (&self.pieces[body].area, &self.courses[leader]);
        let is_loose = self.pieces[leader].give == Give::Loose;
        let (is_still, is_driven) = (theirs.is_still, theirs.is_driven);
        let (step, velocity) = match is_loose {
            true => (theirs.step, theirs.velocity),
            false => (hit.surface, hit.surface / TICK_SECONDS),
        };

        let course = &mut self.courses[body];
        let (relative, softened) = (
            course.velocity - velocity,
            ordinary_step(area) * SOFTENED / TICK_SECONDS,
        );
        let closing = -relative.dot(&normal);
        if closing > softened {
            course.velocity = velocity + relative * (softened / closing);
        }

        let step = if is_still {
            course.wall = Some(normal);
            Vec2::zeros()
        } else if course.shoves == MOST_SHOVES {
            course.is_crushed = true;
            Vec2::zeros()
        } else if is_loose {
            step
        } else {
            shove(normal, step, course.wall)
        };
        course.shoves += u32::from(!is_still);
        course.is_driven = is_driven && step != Vec2::zeros();
        course.bend(hit.time, step, area.reach);
        body
    }

    fn outcome(&self, piece: usize) -> Swept {
        let (course, moved) = (&self.courses[piece], &self.pieces[piece]);
        let start = moved.area.centre - moved.step;
        Swept {
            piece,
            way: Way::new(moved, start, &course.bends, course.end),
            velocity: (!course.bends.is_empty()).then_some(course.velocity),
            is_crushed: course.is_crushed,
        }
    }
}

/// The step that keeps a body ahead of a moving surface, along any wall that it is up against.
fn shove(normal: Vec2, surface: Vec2, wall: Option<Vec2>) -> Vec2 {
    let speed = surface.dot(&normal) + HEAD_START;
    let along_wall = wall
        .filter(|wall| speed * normal.dot(wall) < 0.0)
        .map(|wall| Vec2::new(-wall.y, wall.x))
        .filter(|along| along.dot(&normal).abs() >= LEAST_SLANT);
    along_wall.map_or(normal * speed, |along| along * (speed / along.dot(&normal)))
}
