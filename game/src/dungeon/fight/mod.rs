//! Fights: waves of enemies or a boss, and the heroes' weapons.

use super::Room;
use crate::scripts::prelude::*;
use rules::dungeon::Order;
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
pub enum Status {
    /// `number` counts from 1.
    Wave { number: u32, of: u32 },
    /// `health` goes from 1 down to 0, and `phase` counts from 1.
    Boss {
        name: String,
        health: f32,
        phase: u32,
    },
}

/// What is left in a hero's ranged weapon, for the HUD.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charges {
    pub left: u32,
    pub most: u32,
    /// How much of the reload is done, from 0 to 1.
    pub reloaded: f32,
}

/// Sets a fight going in a room that is otherwise furnished.
pub fn stage(
    _graph: &mut Graph,
    _room: &mut Room,
    _kit: &Option<ModelResource>,
    _bout: Bout,
    _order: &Order,
) -> GameResult {
    Ok(())
}

/// `None` unless a fight is going on.
pub fn status(_graph: &Graph) -> Option<Status> {
    None
}

/// `None` for a hero with no ranged weapon.
pub fn charges(_graph: &Graph, _hero: Handle<Node>) -> Option<Charges> {
    None
}
