use crate::passage::Passage;
use crate::support::{body_mut, contacts};
use rules::input::{Button, Input};
use rules::tick::{TICK_SECONDS, ticks_in};
use serde::{Deserialize, Serialize};
use sim::hit_areas;
use sim::scripts::prelude::*;
use sim::space::mirror;

/// A surface is ground if its normal points at least this much upwards: slopes of up to 53 degrees.
const GROUND_NORMAL: f32 = 0.6;
/// It must also be this far below the centre, in tiles, or a corner caught on a ledge would count.
const GROUND_DEPTH: f32 = 0.2;
/// The ground that a jump left is still listed as touching for this many ticks.
const TAKE_OFF_TICKS: u32 = 4;
/// A landing is heard after this many ticks in the air, which a tumble never lasts.
const AUDIBLE_FALL_TICKS: u32 = 15;

/// /re/'s hero, a dynamic square. Where it stands is the level's start.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "36c64692-e7e7-401d-a4a4-4433ac09b55d")]
#[visit(optional)]
pub struct SquareHero {
    /// Running speed, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How quickly it speeds up, brakes and steers in the air, in tiles per second squared.
    #[reflect(min_value = 5.0, max_value = 200.0, step = 5.0)]
    pub acceleration: InheritableVariable<f32>,
    /// How fast it tumbles while running, in radians per second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
    pub tumble: InheritableVariable<f32>,
    /// The torque that makes it tumble, as radians per second squared. Under 150 it only rocks.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 10.0)]
    pub torque: InheritableVariable<f32>,
    /// How high a full jump goes, in tiles. Tumbling gets the hero onto a slightly higher ledge.
    #[reflect(min_value = 0.5, max_value = 10.0, step = 0.05)]
    pub jump_height: InheritableVariable<f32>,
    /// The share of its upward speed that is left when the jump key is let go early.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub short_jump: InheritableVariable<f32>,
    /// How long after the last touch of ground it can still jump, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub grace_seconds: InheritableVariable<f32>,
    /// How early a press before landing still counts as a jump, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub early_seconds: InheritableVariable<f32>,
    /// The effect prefab shown at a jump.
    pub jump_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a landing.
    pub land_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when electricity kills it.
    pub zap_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when a saw destroys it.
    pub shred_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it gives up a life.
    pub give_up_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown where it comes back: the white flash.
    pub return_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it reaches the goal.
    pub goal_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) passage: Passage,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// `None` from a jump or a new life until the next touch of ground.
    ticks_off_ground: Option<u32>,
    ticks_since_jump: Option<u32>,
    ticks_since_press: Option<u32>,
    ticks_in_air: u32,
    jump_held: bool,
    is_rising: bool,
}

impl Default for SquareHero {
    fn default() -> Self {
        Self {
            speed: 6.5.into(),
            acceleration: 55.0.into(),
            tumble: 6.0.into(),
            torque: 220.0.into(),
            jump_height: 2.3.into(),
            short_jump: 0.5.into(),
            grace_seconds: 0.2.into(),
            early_seconds: 0.08.into(),
            jump_effect: None.into(),
            land_effect: None.into(),
            zap_effect: None.into(),
            shred_effect: None.into(),
            give_up_effect: None.into(),
            return_effect: None.into(),
            goal_effect: None.into(),
            state: Kept::default(),
            passage: Passage::default(),
        }
    }
}

fn approach(value: f32, target: f32, most: f32) -> f32 {
    value + (target - value).max(-most).min(most)
}

impl SquareHero {
    pub(super) fn state(&self) -> &State {
        &self.state
    }

    /// A jump key that is still down does not jump again in the new life.
    pub(super) fn begin_life(&mut self) {
        *self.state = State {
            jump_held: self.state.jump_held,
            ..State::default()
        };
        self.passage = Passage::default();
    }

    /// The ticks since it last touched ground, or `None` if it has jumped since.
    pub fn ticks_off_ground(&self) -> Option<u32> {
        self.state.ticks_off_ground
    }

    /// The upward speed that reaches the jump's height.
    pub fn jump_speed(&self, graph: &Graph) -> f32 {
        (2.0 * graph.physics2d.gravity.y.abs() * self.jump_height.max(0.0)).sqrt()
    }

    /// Its sideways speed after one tick of steering, where `steer` is from -1 to 1 in world X.
    pub fn run_speed(&self, speed: f32, steer: f32) -> f32 {
        approach(
            speed,
            steer * *self.speed,
            *self.acceleration * TICK_SECONDS,
        )
    }

    /// Gives the sideways speed of what it stands on.
    fn feel_ground(&mut self, tick: &mut Tick) -> Option<f32> {
        let state = &mut *self.state;
        let later = |ticks: Option<u32>| ticks.map(|ticks| ticks.saturating_add(1));
        (state.ticks_since_jump, state.ticks_since_press) = (
            later(state.ticks_since_jump),
            later(state.ticks_since_press),
        );
        let is_taking_off = state
            .ticks_since_jump
            .is_some_and(|ticks| ticks <= TAKE_OFF_TICKS);
        let ground = contacts(tick.graph, tick.node)
            .find(|contact| contact.normal.y >= GROUND_NORMAL && contact.depth >= GROUND_DEPTH)
            .filter(|_| !is_taking_off);
        let ground_speed = ground.map(|ground| ground.other.lin_vel().x);
        if ground_speed.is_some() && state.ticks_in_air >= AUDIBLE_FALL_TICKS {
            tick.run.cue(&self.land_effect, tick.place(), None);
        }
        state.ticks_in_air = if ground_speed.is_some() {
            0
        } else {
            state.ticks_in_air.saturating_add(1)
        };
        state.ticks_off_ground = if ground_speed.is_some() {
            Some(0)
        } else {
            later(state.ticks_off_ground)
        };
        ground_speed
    }

    /// Gives the upward speed after any jump, or any early end of one.
    fn jump(&mut self, tick: &mut Tick, input: Input, rising: f32) -> f32 {
        let held = input.holds(Button::Jump) || input.y > 0;
        if held && !std::mem::replace(&mut self.state.jump_held, held) {
            self.state.ticks_since_press = Some(0);
        }
        self.state.jump_held = held;
        let within = |ticks: Option<u32>, seconds: f32| {
            ticks.is_some_and(|ticks| ticks <= ticks_in(seconds))
        };
        if within(self.state.ticks_since_press, *self.early_seconds)
            && within(self.state.ticks_off_ground, *self.grace_seconds)
        {
            *self.state = State {
                ticks_since_jump: Some(0),
                jump_held: held,
                is_rising: true,
                ..State::default()
            };
            tick.run.cue(&self.jump_effect, tick.place(), None);
            return self.jump_speed(tick.graph);
        }
        let was_rising = self.state.is_rising && rising > 0.0;
        self.state.is_rising = was_rising && held;
        if was_rising && !held {
            rising * *self.short_jump
        } else {
            rising
        }
    }
}

impl Behaviour for SquareHero {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let input = if tick.run.is_over() {
            Input::default()
        } else {
            tick.run.input()
        };
        let steer = mirror(Input { y: 0, ..input }.direction().into()).x;
        let (velocity, spin) =
            body_mut(tick.graph, tick.node).map(|body| (body.lin_vel(), body.ang_vel()))?;

        let handling = tick.run.handling_of(tick.node);
        let [drift, lift] = handling.drift();
        if handling.launch.is_some_and(|launch| launch.y > 0.0) {
            // As after a jump, but letting go of the key does not shorten it.
            *self.state = State {
                ticks_since_jump: Some(0),
                jump_held: self.state.jump_held,
                ..State::default()
            };
        }

        let ground_speed = self.feel_ground(tick);
        let carried = drift.or(ground_speed).unwrap_or(0.0);
        let velocity = Vec2::new(
            carried + self.run_speed(velocity.x - carried, steer),
            self.jump(tick, input, lift.unwrap_or(velocity.y)),
        );
        // Left alone, gravity tips it back onto a side. On a wall, torque would let it climb.
        let is_on_wall = ground_speed.is_none() && contacts(tick.graph, tick.node).next().is_some();
        let spin = if steer == 0.0 || is_on_wall {
            spin
        } else {
            approach(spin, -steer * *self.tumble, *self.torque * TICK_SECONDS)
        };
        if !(velocity.norm() + spin).is_finite() {
            return Err(GameError::str("its speed is not a number"));
        }
        let body = body_mut(tick.graph, tick.node)?;
        body.set_lin_vel(velocity);
        body.set_ang_vel(spin);

        if !tick.run.is_over() {
            let area = hit_areas(tick.graph, tick.node)
                .next()
                .ok_or_else(|| GameError::str("it has no collider"))?;
            self.passage.tell(tick, &area);
        }
        Ok(())
    }
}

impl Declared for SquareHero {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Plays]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Hero)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsBody]
    }
}

impl_script!(SquareHero);
