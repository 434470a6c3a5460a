//! A move from one standstill to the next, and the keys that make it. The same pilot flies the
//! chart's box, the twin and the real hero. Places are in the wall grid's coordinates.

use fyrox::scene::graph::Graph;
use re::SquareHero;
use rules::input::{Button, Input};
use rules::tick::ticks_in;

/// It stops steering this near its aim, in tiles.
const NEAR_ENOUGH: f32 = 0.055;
/// Slower than these, in tiles and radians per second, the hero stands.
const STANDING_SPEED: f32 = 0.25;
const STANDING_SPIN: f32 = 0.4;
/// It lets go of the keys after pushing against something for this many ticks.
const BLOCKED_TICKS: u32 = 8;
/// No move takes longer, apart from its wait.
const MOST_SECONDS: f32 = 12.0;

/// The hero's tuning, in tiles and seconds.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub speed: f32,
    pub acceleration: f32,
    pub gravity: f32,
    pub jump_speed: f32,
    pub short_jump: f32,
    pub grace_ticks: u32,
}

impl Gait {
    /// `None` if the hero cannot get about at all.
    pub fn of(graph: &Graph, hero: &SquareHero) -> Option<Self> {
        let gait = Self {
            speed: *hero.speed,
            acceleration: *hero.acceleration,
            gravity: -graph.physics2d.gravity.y,
            jump_speed: hero.jump_speed(graph),
            short_jump: *hero.short_jump,
            grace_ticks: ticks_in(*hero.grace_seconds),
        };
        let is_sane = |value: &f32| (0.01..10_000.0).contains(value);
        [
            gait.speed,
            gait.acceleration,
            gait.gravity,
            gait.jump_speed + 1.0,
        ]
        .iter()
        .all(is_sane)
        .then_some(gait)
    }

    /// How long the key is held for a full jump.
    pub fn rise_ticks(&self) -> u32 {
        ticks_in(self.jump_speed / self.gravity) + 1
    }

    /// How far a running jump goes over level ground, in tiles.
    pub fn full_jump(&self) -> f32 {
        self.speed * 2.0 * self.jump_speed / self.gravity
    }
}

/// What the pilot goes by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sense {
    pub x: f32,
    pub y: f32,
    pub speed_x: f32,
    pub speed_y: f32,
    pub spin: f32,
    pub is_grounded: bool,
}

impl Sense {
    pub fn stands(&self) -> bool {
        self.is_grounded
            && self.speed_x.abs().max(self.speed_y.abs()) < STANDING_SPEED
            && self.spin.abs() < STANDING_SPIN
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// Ticks to wait first.
    pub wait: u32,
    /// Where to start from, if not from here.
    pub mark: Option<f32>,
    /// Where to run to before the jump or the drop. A jump comes sooner if its grace runs out.
    pub launch: Option<f32>,
    /// Ticks to hold the jump key; none for a walk or a drop.
    pub hold: u32,
    /// Ticks after the launch before it steers.
    pub drift: u32,
    /// Where to stop.
    pub aim: f32,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    TakingMark,
    /// With the way that it runs, once it has set off.
    RunningUp(Option<f32>),
    Flying,
}

#[derive(Clone, Copy, Debug)]
pub struct Pilot {
    action: Move,
    gait: Gait,
    stage: Stage,
    ticks: u32,
    ticks_in_air: u32,
    ticks_flying: u32,
    ticks_blocked: u32,
    ticks_standing: u32,
}

/// The keys for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// Rightwards: -1, 0 or 1.
    pub steer: f32,
    pub jump: bool,
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        let input = Self::toward(keys.steer as i32, 0);
        if keys.jump {
            input.with(Button::Jump)
        } else {
            input
        }
    }
}

impl Pilot {
    pub fn new(action: Move, gait: &Gait) -> Self {
        Self {
            action,
            gait: *gait,
            ticks_in_air: 0,
            stage: Stage::TakingMark,
            ticks: 0,
            ticks_flying: 0,
            ticks_blocked: 0,
            ticks_standing: 0,
        }
    }

    /// Whether it has launched and begun to steer.
    pub fn is_under_way(&self) -> bool {
        self.ticks_flying > self.action.drift
    }

    /// `None` once the move is over.
    pub fn keys(&mut self, sense: &Sense) -> Option<Keys> {
        self.ticks += 1;
        self.ticks_in_air = if sense.is_grounded {
            0
        } else {
            self.ticks_in_air + 1
        };
        if self.ticks <= self.action.wait {
            return Some(Keys::default());
        }
        if self.ticks > self.action.wait + ticks_in(MOST_SECONDS) {
            return None;
        }
        if let Stage::TakingMark = self.stage {
            if let Some(steer) = self.action.mark.and_then(|mark| self.go_to(mark, sense)) {
                return Some(Keys { steer, jump: false });
            }
            self.stage = Stage::RunningUp(None);
        }
        if let (Stage::RunningUp(way), Some(launch)) = (self.stage, self.action.launch) {
            let is_blocked = way.is_some() && sense.speed_x.abs() < 0.01;
            let is_last_chance =
                self.action.hold > 0 && self.ticks_in_air + 1 >= self.gait.grace_ticks.max(2);
            let steer = way.unwrap_or((launch - sense.x).signum());
            if (launch - sense.x) * steer > 0.0 && !is_blocked && !is_last_chance {
                self.stage = Stage::RunningUp(Some(steer));
                return Some(Keys { steer, jump: false });
            }
        }
        if self.ticks_flying == 0 {
            (self.stage, self.ticks_blocked, self.ticks_standing) = (Stage::Flying, 0, 0);
        }
        self.ticks_flying += 1;
        let jump = self.ticks_flying <= self.action.hold;
        let steer = if self.is_under_way() {
            self.go_to(self.action.aim, sense)?
        } else {
            0.0
        };
        Some(Keys { steer, jump })
    }

    /// Which way to push, until the hero stands at `aim` or as near as it gets.
    fn go_to(&mut self, aim: f32, sense: &Sense) -> Option<f32> {
        let braking = sense.speed_x * sense.speed_x.abs() / (2.0 * self.gait.acceleration);
        let way = aim - (sense.x + braking);
        let is_arriving = way.abs() < NEAR_ENOUGH || way * (aim - sense.x) < 0.0;
        if !is_arriving && sense.is_grounded && sense.speed_x.abs() < 2.0 * STANDING_SPEED {
            self.ticks_blocked += 1;
        }
        if !is_arriving && self.ticks_blocked <= BLOCKED_TICKS {
            self.ticks_standing = 0;
            return Some(way.signum());
        }
        self.ticks_standing = if sense.stands() {
            self.ticks_standing + 1
        } else {
            0
        };
        (self.ticks_standing < 3).then_some(0.0)
    }
}
