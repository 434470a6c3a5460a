use crate::attacks::Travel;
use crate::boss::Boss;
use crate::nodes::parts;
use dungeon_stage::Gait;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;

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
    /// How quickly it gets up to speed and turns, as the share of the change that it makes in a
    /// sixtieth of a second.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub grip: InheritableVariable<f32>,
    /// How fast it steps up or down a ledge, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub climb_speed: InheritableVariable<f32>,
    /// Whether it crosses pits.
    pub flies: InheritableVariable<bool>,
    /// How often it looks for an opening and a way, in seconds.
    #[reflect(min_value = 0.02, max_value = 2.0, step = 0.02)]
    pub think_seconds: InheritableVariable<f32>,
    /// The gap that it keeps to the bodies of others, in tiles.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub spacing: InheritableVariable<f32>,
    /// How far from a hero it circles between attacks, in tiles.
    #[reflect(min_value = 0.0, max_value = 12.0, step = 0.25)]
    pub keeps_away: InheritableVariable<f32>,
    /// How much further away than that it goes on circling, in tiles.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.25)]
    pub circle_slack: InheritableVariable<f32>,
    /// How fast it goes between attacks, as a share of its speed.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub circle_pace: InheritableVariable<f32>,
    /// How long it circles before it goes the other way, in seconds.
    #[reflect(min_value = 0.1, max_value = 30.0, step = 0.1)]
    pub circle_seconds: InheritableVariable<f32>,
    /// About how long it waits between attacks, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub rest_seconds: InheritableVariable<f32>,
    /// Its shortest wait, as a share of that. Uneven waits keep a wave from falling into step.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub shortest_rest: InheritableVariable<f32>,
    /// Its longest wait, as a share of that.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub longest_rest: InheritableVariable<f32>,
    /// Its wait on arriving and after a roar, as a share of a usual one.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub first_rest: InheritableVariable<f32>,
    /// How long it seeks an opening for one attack before it tries its next, in seconds.
    #[reflect(min_value = 0.1, max_value = 30.0, step = 0.1)]
    pub patience_seconds: InheritableVariable<f32>,
    /// How hard it is to throw back. At 2, a hit moves it half as far.
    #[reflect(min_value = 0.25, max_value = 20.0, step = 0.25)]
    pub weight: InheritableVariable<f32>,
    /// How long a hit freezes it before it is thrown, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub freeze_seconds: InheritableVariable<f32>,
    /// How long it does nothing of its own after a hit, in seconds.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub reel_seconds: InheritableVariable<f32>,
    /// How quickly it is thrown, as the share of the way left that it covers in a sixtieth of a
    /// second.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub throw_rate: InheritableVariable<f32>,
    /// How many times further the hit that fells it throws it.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.25)]
    pub death_throw: InheritableVariable<f32>,
    /// Whether a hit breaks off its wind-up. It never does twice in a row.
    pub flinches: InheritableVariable<bool>,
    /// Its wait after that, as a share of a usual one.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub flinch_rest: InheritableVariable<f32>,
    /// How long its portal shows before it is there, in seconds.
    #[reflect(min_value = 0.3, max_value = 5.0, step = 0.1)]
    pub arrive_seconds: InheritableVariable<f32>,
    /// How long its dying frames take, in seconds.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
    pub die_seconds: InheritableVariable<f32>,
    /// How long each idle frame shows, in seconds, if the clip has no speed of its own.
    #[reflect(min_value = 0.02, max_value = 2.0, step = 0.01)]
    pub idle_frame_seconds: InheritableVariable<f32>,
    /// The same for a move, a wind-up or an attack.
    #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01)]
    pub frame_seconds: InheritableVariable<f32>,
    /// The child that holds its picture, and is shown at its height.
    pub figure: InheritableVariable<Handle<Node>>,
    /// Its clips are idle, move, wind up, attack, hurt and die. Its rows face east and west, for
    /// each phase.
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
    pub(super) state: Kept<State>,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            health: 4.0.into(),
            cost: 2.into(),
            radius: 0.45.into(),
            speed: 2.5.into(),
            grip: 0.2.into(),
            climb_speed: 7.5.into(),
            flies: false.into(),
            think_seconds: 0.1.into(),
            spacing: 0.6.into(),
            keeps_away: 2.0.into(),
            circle_slack: 1.5.into(),
            circle_pace: 0.7.into(),
            circle_seconds: 2.5.into(),
            rest_seconds: 1.0.into(),
            shortest_rest: 0.6.into(),
            longest_rest: 1.4.into(),
            first_rest: 0.5.into(),
            patience_seconds: 2.0.into(),
            weight: 1.0.into(),
            freeze_seconds: 0.07.into(),
            reel_seconds: 0.2.into(),
            throw_rate: 0.3.into(),
            death_throw: 2.0.into(),
            flinches: true.into(),
            flinch_rest: 0.3.into(),
            arrive_seconds: 0.9.into(),
            die_seconds: 0.4.into(),
            idle_frame_seconds: 0.33.into(),
            frame_seconds: 0.12.into(),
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
pub(super) struct State {
    /// How many came before it in this fight.
    pub(super) serial: u32,
    pub(super) is_summoned: bool,
    pub(super) place: Vec2,
    pub(super) floor: f32,
    /// Above the floor, in a leap.
    pub(super) lift: f32,
    /// As a share of its health, so that it follows the party's size.
    pub(super) wounds: f32,
    /// From 1.
    pub(super) phase: u32,
    pub(super) doing: Doing,
    /// The ticks on which that began and ends.
    pub(super) since: u32,
    pub(super) until: u32,
    pub(super) faces_west: bool,
    pub(super) velocity: Vec2,
    /// Where it is heading, in a straight line.
    pub(super) waypoint: Vec2,
    /// What a hit has yet to throw it by.
    pub(super) thrown: Vec2,
    pub(super) hit_on: Option<u32>,
    pub(super) has_flinched: bool,
    /// The tick from which it wants to attack.
    pub(super) ready_on: u32,
    /// Which of its attacks is next, and how often in a row it has made that one.
    pub(super) attack: usize,
    pub(super) repeats: u32,
    /// How many attacks it has begun.
    pub(super) turn: u32,
    /// With the place that it starts from.
    pub(super) travel: Option<(Vec2, Travel)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) threats: Vec<Handle<Node>>,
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
    pub(crate) fn digest(&self) -> impl Serialize + use<> {
        State {
            threats: Vec::new(),
            ..(*self.state).clone()
        }
    }

    /// Opens its portal. The caller has put its node there.
    pub(crate) fn arrive(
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

    pub(super) fn begin(&mut self, doing: Doing, now: u32, seconds: f32) {
        let state = &mut *self.state;
        (state.doing, state.since) = (doing, now);
        state.until = now.saturating_add(ticks_in(seconds.min(30.0)));
    }

    pub(super) fn gait(&self) -> Gait {
        if *self.flies { Gait::Fly } else { Gait::Walk }
    }

    /// How much faster than at first it is.
    pub(super) fn pace(&self, tick: &Tick) -> f32 {
        scripts::of::<Boss>(tick.graph, tick.node).map_or(1.0, |boss| boss.pace_in(self.phase()))
    }
}

impl Declared for Enemy {
    fn role(&self) -> Option<Role> {
        Some(Role::Enemy)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Girth(*self.radius)]
    }
}

/// The enemies of the fight on node `fight`. An enemy's own tick does not see itself.
pub fn enemies(graph: &Graph, fight: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Enemy)> {
    parts(graph, fight)
}
