//! How far a party has got.

use super::Journey;
use crate::dungeon::party;
use crate::scripts::{self, prelude::*};
use crate::sim::Run;
use rules::dungeon::plan::{KeyId, Passage, Plan, Room, RoomKind};
use rules::dungeon::{Bookmark, Outing, Trail};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};

/// A party's trail, with the plan that it leads through.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub plan: Plan,
    pub trail: Trail,
}

impl Deref for Progress {
    type Target = Trail;

    fn deref(&self) -> &Trail {
        &self.trail
    }
}

impl DerefMut for Progress {
    fn deref_mut(&mut self) -> &mut Trail {
        &mut self.trail
    }
}

impl Progress {
    /// `None` in a course or a puzzle that is played by itself.
    pub fn of(graph: &Graph) -> Option<&Self> {
        Journey::of(graph).ok()?.progress.as_ref()
    }

    pub(super) fn of_mut(graph: &mut Graph) -> Result<&mut Option<Self>, GameError> {
        let (node, _) = Journey::find(graph)?;
        Ok(&mut scripts::of_mut::<Journey>(graph, node)?.progress)
    }

    pub fn here(&self) -> Option<&Room> {
        self.plan.room(self.room)
    }

    pub fn has(&self, key: KeyId) -> bool {
        let mut emptied = self.emptied.iter().filter_map(|&room| self.plan.room(room));
        emptied.any(|room| room.key == Some(key))
    }

    /// One for each of the room's doorways. `None` leads outside.
    pub fn passages(&self) -> Vec<Option<Passage>> {
        let mut passages: Vec<_> = self
            .plan
            .passages(self.room)
            .into_iter()
            .map(Some)
            .collect();
        match self.here().map(|room| room.kind) {
            Some(RoomKind::Start) => passages.insert(0, None),
            Some(RoomKind::Boss) => passages.push(None),
            _ => {}
        }
        passages
    }

    /// The lock on a door of this room that has not been opened yet.
    pub fn lock_on(&self, passage: Option<Passage>) -> Option<KeyId> {
        passage?.lock.filter(|key| !self.unlocked.contains(key))
    }
}

/// The ticks of a run, with those from before it was resumed.
pub fn clock(_graph: &Graph, run: &Run) -> u32 {
    let earlier = run.setup().loadout.dungeon.resume.as_ref();
    run.ticks_played()
        .saturating_add(earlier.map_or(0, |bookmark| bookmark.ticks))
}

/// Where a whole dungeon would go on if it were left now. `None` once it is cleared.
pub fn bookmark(graph: &Graph, run: &Run) -> Option<Bookmark> {
    let is_cleared = crate::dungeon::DungeonLevel::of(graph).ok()?.is_cleared();
    if is_cleared || run.setup().loadout.dungeon.outing != Outing::Whole {
        return None;
    }
    let heroes = party::heroes(graph).map(|(_, hero)| (hero.seat(), hero.health()));
    Some(Bookmark {
        trail: Progress::of(graph)?.trail.clone(),
        heroes: heroes.collect(),
        ticks: clock(graph, run),
        aid: run.aid(),
    })
}
