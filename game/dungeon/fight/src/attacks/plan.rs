//! What an attack is told, and what it answers.

use crate::target::Target;
use dungeon_stage::{Arena, Gait};
use sim::scripts::prelude::*;

/// The most strikes of one attack, whatever a file says.
pub(super) const MOST: u32 = 32;

pub(crate) trait Pattern {
    /// `None` if it cannot be done from here, and then the enemy comes nearer. An empty plan
    /// makes it go on to its next attack.
    fn plan(&self, aim: &Aim) -> Option<Plan>;

    /// Its Threat field, if it hurts.
    fn threat(&self) -> Option<&Option<ModelResource>> {
        None
    }
}

/// What an enemy knows as it begins to wind up.
pub(crate) struct Aim<'a> {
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
pub(crate) struct Plan {
    pub strikes: Vec<Strike>,
    pub travel: Option<Travel>,
    /// Enemies' prefabs, and about where each is to appear.
    pub summons: Vec<(Option<ModelResource>, Vec2)>,
}

pub(crate) struct Strike {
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
pub(crate) struct Flight {
    pub speed: f32,
    pub length: f32,
}

/// The enemy's own move after the wind-up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Travel {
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
    pub fn distance(&self) -> f32 {
        (self.target.place - self.from).norm()
    }

    pub fn sees_within(&self, range: f32) -> bool {
        self.distance() <= range && self.arena.sees(self.from, self.target.place)
    }

    pub fn strike(&self, threat: &Option<ModelResource>, place: Vec2) -> Strike {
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
    pub fn shot(&self, threat: &Option<ModelResource>, way: Vec2, speed: f32, most: f32) -> Strike {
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
    pub fn of(strikes: impl IntoIterator<Item = Strike>) -> Self {
        Self {
            strikes: strikes.into_iter().collect(),
            ..Self::default()
        }
    }
}
