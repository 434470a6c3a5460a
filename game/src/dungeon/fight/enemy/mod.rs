//! What all enemies share. Their attacks are scripts of their own.

mod assault;
mod hunt;
mod looks;
mod wounds;

pub use wounds::Hit;

use super::attacks::Travel;
use super::{Boss, FightKit, Gait, set_place};
use crate::scripts::{self, prelude::*};
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};

/// An enemy: its movement, health and death. Put an attack script beside it, or one on each of
/// several children, which it then uses in turn. Touching it is harmless.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10001")]
#[visit(optional)]
pub struct Enemy {
    /// How much damage fells it, for one hero on normal.
    #[reflect(min_value = 1.0, max_value = 2000.0, step = 1.0)]
    pub health: InheritableVariable<f32>,
    /// How many of the points of a wave it takes.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub cost: InheritableVariable<u32>,
    /// The size of its body, in tiles.
    #[reflect(min_value = 0.2, max_value = 2.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// How fast it walks, in tiles per second.
    #[reflect(min_value = 0.5, max_value = 8.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// Whether it crosses pits.
    pub flies: InheritableVariable<bool>,
    /// How far from a hero it circles between attacks, in tiles.
    #[reflect(min_value = 0.0, max_value = 12.0, step = 0.25)]
    pub keeps_away: InheritableVariable<f32>,
    /// About how long it waits between attacks, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub rest_seconds: InheritableVariable<f32>,
    /// How hard it is to throw back. At 2, a hit moves it half as far.
    #[reflect(min_value = 0.25, max_value = 20.0, step = 0.25)]
    pub weight: InheritableVariable<f32>,
    /// Whether a hit breaks off its wind-up. It never does twice in a row.
    pub flinches: InheritableVariable<bool>,
    /// How long its portal shows before it is there, in seconds.
    #[reflect(min_value = 0.3, max_value = 5.0, step = 0.1)]
    pub arrive_seconds: InheritableVariable<f32>,
    /// How long its dying frames take, in seconds.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
    pub die_seconds: InheritableVariable<f32>,
    /// The child that holds its picture, and is shown at its height.
    pub figure: InheritableVariable<Handle<Node>>,
    /// Two idle frames, four moving, two winding up, two attacking, hurt and four dying, in rows
    /// for east and west.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The picture shown on the floor under it.
    pub shadow: InheritableVariable<Handle<Node>>,
    /// The picture shown while it winds up.
    pub alert: InheritableVariable<Handle<Node>>,
    /// The picture shown where it is about to appear.
    pub portal: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as its portal opens.
    pub spawn_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it begins to wind up.
    pub wind_up_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it is hit.
    pub hit_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it dies.
    pub death_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            health: 4.0.into(),
            cost: 2.into(),
            radius: 0.45.into(),
            speed: 2.5.into(),
            flies: false.into(),
            keeps_away: 2.0.into(),
            rest_seconds: 1.0.into(),
            weight: 1.0.into(),
            flinches: true.into(),
            arrive_seconds: 0.9.into(),
            die_seconds: 0.4.into(),
            figure: Default::default(),
            picture: Default::default(),
            shadow: Default::default(),
            alert: Default::default(),
            portal: Default::default(),
            spawn_effect: None.into(),
            wind_up_effect: None.into(),
            hit_effect: None.into(),
            death_effect: None.into(),
            state: Kept::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    /// Only its portal shows, and it can neither hurt nor be hurt.
    #[default]
    Arriving,
    Hunting,
    WindingUp,
    /// From the end of the wind-up until it has recovered.
    Attacking,
    /// A boss, as a phase begins.
    Roaring,
    Dying,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// How many came before it in this fight.
    serial: u32,
    is_summoned: bool,
    place: Vec2,
    floor: f32,
    /// Above the floor, in a leap.
    lift: f32,
    /// As a share of its health, so that it follows the party's size.
    wounds: f32,
    /// From 1.
    phase: u32,
    doing: Doing,
    /// The ticks on which that began and ends.
    since: u32,
    until: u32,
    faces_west: bool,
    velocity: Vec2,
    /// Where it is heading, in a straight line.
    waypoint: Vec2,
    /// What a hit has yet to throw it by.
    thrown: Vec2,
    hit_on: Option<u32>,
    has_flinched: bool,
    /// The tick from which it wants to attack.
    ready_on: u32,
    /// Which of its attacks is next, and how often in a row it has made that one.
    attack: usize,
    repeats: u32,
    /// How many attacks it has begun.
    turn: u32,
    /// With the place that it starts from.
    travel: Option<(Vec2, Travel)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threats: Vec<Handle<Node>>,
}

impl Enemy {
    pub fn place(&self) -> Vec2 {
        self.state.place
    }

    pub fn doing(&self) -> Doing {
        self.state.doing
    }

    /// The share of its health that is left.
    pub fn health_left(&self) -> f32 {
        (1.0 - self.state.wounds).max(0.0)
    }

    /// From 1. Only a boss has more.
    pub fn phase(&self) -> u32 {
        self.state.phase
    }

    pub fn can_be_hit(&self) -> bool {
        matches!(
            self.doing(),
            Doing::Hunting | Doing::WindingUp | Doing::Attacking
        )
    }

    /// It leaves out handles, which say nothing about play.
    pub(super) fn digest(&self) -> impl Serialize + use<> {
        State {
            threats: Vec::new(),
            ..(*self.state).clone()
        }
    }

    /// Opens its portal. The caller has put its node there.
    pub(super) fn arrive(
        &mut self,
        (place, floor): (Vec2, f32),
        serial: u32,
        is_summoned: bool,
        now: u32,
    ) {
        *self.state = State {
            serial,
            is_summoned,
            place,
            floor,
            waypoint: place,
            phase: 1,
            ..State::default()
        };
        self.begin(Doing::Arriving, now, self.arrive_seconds.clamp(0.3, 10.0));
    }

    fn begin(&mut self, doing: Doing, now: u32, seconds: f32) {
        let state = &mut *self.state;
        (state.doing, state.since) = (doing, now);
        state.until = now.saturating_add(ticks_in(seconds.min(30.0)));
    }

    fn gait(&self) -> Gait {
        if *self.flies { Gait::Fly } else { Gait::Walk }
    }

    /// How much faster than at first it is.
    fn pace(&self, tick: &Tick) -> f32 {
        scripts::of::<Boss>(tick.graph, tick.node).map_or(1.0, |boss| boss.pace_in(self.phase()))
    }
}

impl Behaviour for Enemy {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        // One that was not sent by a fight has no ground to go by.
        if FightKit::above(tick.graph, tick.node).is_err() {
            return Ok(());
        }
        self.suffer(tick)?;
        let is_due = tick.run.tick() >= self.state.until;
        match self.doing() {
            Doing::Arriving if is_due && tick.graph[tick.node].has_script::<Boss>() => {
                self.roar(tick)?
            }
            Doing::Arriving | Doing::Roaring if is_due => self.rest(tick, 0.5)?,
            Doing::Hunting => self.hunt(tick)?,
            Doing::WindingUp if is_due => self.let_go(tick),
            Doing::Attacking => self.follow_through(tick)?,
            Doing::Dying if is_due => {
                tick.graph.remove_node(tick.node);
                return Ok(());
            }
            _ => {}
        }
        self.reel(tick)?;
        set_place(tick.graph, tick.node, self.place());
        self.show(tick)
    }
}

impl_script!(Enemy);
