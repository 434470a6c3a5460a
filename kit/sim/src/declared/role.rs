//! What a thing is for.

use serde::{Deserialize, Serialize};

/// It decides how modes and bots treat a thing, and its place in the palette and the node tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hero,
    Goal,
    Checkpoint(Flame),
    /// With how many it is worth.
    Coin(u32),
    Hazard(Harm),
    /// It moves, opens or is pressed.
    Machine,
    /// Advice for a bot.
    Hint,
    /// It stands for something that is put there when the level is played.
    Marker,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Harm {
    /// In hearts.
    pub damage: u32,
    /// Whether it kills outright, and leaves no body.
    pub destroys_bodies: bool,
}

/// How a checkpoint stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flame {
    #[default]
    Unlit,
    Lit,
    /// The hero cannot come back to it alive, so it is not lit again in this run.
    Out,
}

/// Where a key is. It only ever goes on to a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Custody {
    #[default]
    Lying,
    Held,
    /// It has opened a lock, and still opens any other that it fits.
    Used,
}
