//! The rules that perks bend for as long as they are held.

use serde::{Deserialize, Serialize};

/// Each number but `bolts` multiplies another, so 1 changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Knacks {
    /// Of running, anywhere but in a jump course, whose gaps are made for the usual speed.
    pub pace: f32,
    /// Of the circle that the sword cuts.
    pub reach: f32,
    /// How fast one attack follows another.
    pub haste: f32,
    /// How fast both weapons refill.
    pub reload: f32,
    /// How many more the crossbow holds.
    pub bolts: u32,
    /// How many enemies come.
    pub crowd: f32,
    /// Of every enemy but a boss.
    pub enemy_health: f32,
    /// How long enemies announce an attack.
    pub wind_up: f32,
    /// How often enemies attack.
    pub fury: f32,
    /// How often hearts drop.
    pub luck: f32,
}

impl Default for Knacks {
    fn default() -> Self {
        Self {
            pace: 1.0,
            reach: 1.0,
            haste: 1.0,
            reload: 1.0,
            bolts: 0,
            crowd: 1.0,
            enemy_health: 1.0,
            wind_up: 1.0,
            fury: 1.0,
            luck: 1.0,
        }
    }
}

impl Knacks {
    /// Whatever the perks' files say, a hero can move and fight, and every fight can end.
    #[must_use]
    pub(super) fn within_reason(self) -> Self {
        let sound = |number: f32| number.clamp(0.2, 5.0);
        Self {
            pace: self.pace.clamp(1.0, 2.0),
            reach: sound(self.reach),
            haste: sound(self.haste),
            reload: sound(self.reload),
            bolts: self.bolts.min(8),
            crowd: sound(self.crowd),
            enemy_health: sound(self.enemy_health),
            wind_up: sound(self.wind_up),
            fury: sound(self.fury),
            luck: self.luck.min(20.0),
        }
    }
}
