//! What outlasts a room.

use super::Health;
use super::plan::{KeyId, RoomId};
use rules::input::Seat;
use rules::perk::Owned;
use rules::run::Aid;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The clock when a room was first left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub room: RoomId,
    pub ticks: u32,
}

/// Where a party is in a dungeon's plan, and what it has done there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    pub room: RoomId,
    /// `None` for a party that came in by the room's entrance from outside.
    pub came_from: Option<RoomId>,
    pub visited: BTreeSet<RoomId>,
    /// The fights, courses and puzzles that are done.
    pub won: BTreeSet<RoomId>,
    /// The side rooms whose key or treasure has been taken.
    pub emptied: BTreeSet<RoomId>,
    pub unlocked: BTreeSet<KeyId>,
    /// From when a key is found until it is used.
    pub key_holder: Option<Seat>,
    pub splits: Vec<Split>,
    /// How often a hero has gone down.
    pub downs: u32,
    /// How often all were down at once.
    pub wipes: u32,
    /// Whether it began under its day's charter. A run from before there was one goes on without.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_charter: bool,
    /// The day's twist, and then the boons in the order in which they were chosen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub perks: Vec<Owned>,
    /// The rooms whose boon has been chosen.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub rewarded: BTreeSet<RoomId>,
}

impl Trail {
    /// Takes the split of the room that the party is leaving, unless it has one.
    pub fn split(&mut self, ticks: u32) {
        let room = self.room;
        if self.splits.iter().all(|split| split.room != room) {
            self.splits.push(Split { room, ticks });
        }
    }
}

/// With its seed and loadout, all that it takes to go on with a run from the door of its room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub trail: Trail,
    /// Of each player who has not left.
    pub heroes: Vec<(Seat, Health)>,
    /// The clock, which includes the time spent in that room so far.
    pub ticks: u32,
    #[serde(default, skip_serializing_if = "Aid::is_unaided")]
    pub aid: Aid,
}
