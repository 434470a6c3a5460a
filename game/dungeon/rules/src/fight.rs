//! The plain numbers of a fight.

use serde::{Deserialize, Serialize};

/// What a room's fight is against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bout {
    #[default]
    Waves,
    Boss,
}

/// How a fight stands, for the HUD.
#[derive(Clone, Debug, PartialEq)]
pub enum FightStatus {
    /// `number` counts from 1.
    Wave { number: u32, of: u32 },
    /// `health` goes from 1 down to 0, and `phase` counts from 1.
    Boss {
        name: String,
        health: f32,
        phase: u32,
    },
}

/// What is left in a weapon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charges {
    pub left: u32,
    pub most: u32,
    /// How much of the reload is done, from 0 to 1.
    pub reloaded: f32,
}

/// The difficulty and the party's size together, as they are on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub numbers: f32,
    pub health: f32,
    pub boss_health: f32,
    pub wind_up: f32,
    pub rest: f32,
    pub hearts: f32,
}
