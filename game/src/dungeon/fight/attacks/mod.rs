//! Enemies' attacks. Each is a script that only says where its [`Threat`](super::Threat)s go.
//! The enemy announces them, winds up, lets go and recovers.

mod charge;
mod eruption;
mod leap;
mod ring;
mod shot;
mod summon;
mod swipe;

pub use charge::Charge;
pub use eruption::Eruption;
pub use leap::Leap;
pub use ring::Ring;
pub use shot::Shot;
pub use summon::Summon;
pub use swipe::Swipe;

use super::{Arena, Gait, Target};
use crate::scripts::prelude::*;
use fyrox::script::constructor::ScriptConstructorContainer;

/// The most strikes of one attack, whatever a file says.
const MOST: u32 = 32;

pub(super) fn register(constructors: &ScriptConstructorContainer) {
    constructors
        .add::<Attack>("Dungeon Attack")
        .add::<Charge>("Dungeon Attack Charge")
        .add::<Eruption>("Dungeon Attack Eruption")
        .add::<Leap>("Dungeon Attack Leap")
        .add::<Ring>("Dungeon Attack Ring")
        .add::<Shot>("Dungeon Attack Shot")
        .add::<Summon>("Dungeon Attack Summon")
        .add::<Swipe>("Dungeon Attack Swipe");
}

/// A node's attack script.
pub(super) fn pattern_of(node: &Node) -> Option<&dyn Pattern> {
    fn find<T: Pattern + ScriptTrait>(node: &Node) -> Option<&dyn Pattern> {
        Some(node.try_get_script::<T>()?)
    }
    let finders = [
        find::<Charge>,
        find::<Eruption>,
        find::<Leap>,
        find::<Ring>,
        find::<Shot>,
        find::<Summon>,
        find::<Swipe>,
    ];
    finders.iter().find_map(|find| find(node))
}

/// Those of an enemy's root and children that have an attack script, in the order of their use.
pub(super) fn nodes_of(graph: &Graph, enemy: Handle<Node>) -> Vec<Handle<Node>> {
    let nodes = std::iter::once(&enemy).chain(graph[enemy].children());
    nodes
        .copied()
        .filter(|&node| graph[node].is_enabled() && pattern_of(&graph[node]).is_some())
        .collect()
}

pub(super) trait Pattern {
    /// The threat or the enemy that it cannot do without.
    fn prefab(&self) -> &Option<ModelResource>;

    /// `None` if it cannot be done from here, and then the enemy comes nearer. An empty plan
    /// makes it go on to its next attack.
    fn plan(&self, aim: &Aim) -> Option<Plan>;
}

/// What an enemy knows as it begins to wind up.
pub(super) struct Aim<'a> {
    pub arena: &'a Arena,
    pub gait: Gait,
    pub from: Vec2,
    pub target: Target,
    /// Towards the target, and one tile long.
    pub direction: Vec2,
    pub party: &'a [Target],
    /// How many attacks it has made before.
    pub turn: u32,
    /// How many other enemies there are.
    pub others: u32,
    /// How many enemies the party is sent for each that one hero on normal is.
    pub numbers: f32,
}

#[derive(Default)]
pub(super) struct Plan {
    pub strikes: Vec<Strike>,
    pub travel: Option<Travel>,
    /// Enemies' prefabs, and about where each is to appear.
    pub summons: Vec<(Option<ModelResource>, Vec2)>,
}

pub(super) struct Strike {
    pub threat: Option<ModelResource>,
    pub place: Vec2,
    pub direction: Vec2,
    /// After the wind-up, in seconds.
    pub delay: f32,
    pub flight: Option<Flight>,
    /// It is the enemy's own body, so a hit does not use it up, and it ends with the enemy.
    pub is_carried: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub speed: f32,
    pub length: f32,
}

/// The enemy's own move after the wind-up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Travel {
    pub to: Vec2,
    pub seconds: f32,
    /// How high it goes on the way, in tiles.
    pub arc: f32,
}

impl Flight {
    pub fn seconds(self) -> f32 {
        self.length / self.speed
    }
}

impl Aim<'_> {
    fn distance(&self) -> f32 {
        (self.target.place - self.from).norm()
    }

    fn sees_within(&self, range: f32) -> bool {
        self.distance() <= range && self.arena.sees(self.from, self.target.place)
    }

    fn strike(&self, threat: &Option<ModelResource>, place: Vec2) -> Strike {
        Strike {
            threat: threat.clone(),
            place,
            direction: self.direction,
            delay: 0.0,
            flight: None,
            is_carried: false,
        }
    }

    /// It flies from the enemy until it meets a wall or a pillar.
    fn shot(&self, threat: &Option<ModelResource>, way: Vec2, speed: f32, most: f32) -> Strike {
        Strike {
            direction: way,
            flight: Some(Flight {
                speed: speed.max(1.0),
                length: self.arena.free_run(self.from, way, most, 0.0, Gait::Fly),
            }),
            ..self.strike(threat, self.from)
        }
    }
}

impl Plan {
    fn of(strikes: impl IntoIterator<Item = Strike>) -> Self {
        Self {
            strikes: strikes.into_iter().collect(),
            ..Self::default()
        }
    }
}

/// When the attack script on the same node is used, and how long it takes. Without this, an attack
/// has these fields' first values.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10003")]
#[visit(optional)]
pub struct Attack {
    /// How long it is announced, in seconds. No difficulty or phase brings it under 0.3.
    #[reflect(min_value = 0.3, max_value = 3.0, step = 0.05)]
    pub wind_up_seconds: InheritableVariable<f32>,
    /// How long the enemy stands open afterwards, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub recover_seconds: InheritableVariable<f32>,
    /// How many times in a row it is made, each with a wind-up of its own.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub times: InheritableVariable<u32>,
    /// The first of a boss's phases in which it is used.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub first_phase: InheritableVariable<u32>,
    /// The last of a boss's phases in which it is used.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub last_phase: InheritableVariable<u32>,
    /// The effect prefab shown as the wind-up ends.
    pub effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            wind_up_seconds: 0.7.into(),
            recover_seconds: 0.5.into(),
            times: 1.into(),
            first_phase: 1.into(),
            last_phase: 8.into(),
            effect: None.into(),
        }
    }
}

impl Attack {
    pub(super) fn of(node: &Node) -> Self {
        node.try_get_script::<Self>().cloned().unwrap_or_default()
    }

    pub(super) fn is_used_in(&self, phase: u32) -> bool {
        (*self.first_phase..=*self.last_phase).contains(&phase)
    }
}

impl ScriptTrait for Attack {}
