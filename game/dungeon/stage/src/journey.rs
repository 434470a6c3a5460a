//! How far a party has got, and the script that holds that.

use crate::level::DungeonLevel;
use crate::perks::Aftermath;
use dungeon_rules::Trail;
use dungeon_rules::boon::Offer;
use dungeon_rules::challenge::Challenge;
use dungeon_rules::plan::{KeyId, Passage, Plan, Room, RoomKind};
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;
use std::ops::{Deref, DerefMut};

/// Leads a run through the day's rooms, and furnishes those that are neither course nor puzzle.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4be0c7-61d3-4f28-b5a9-3e7c10d2f001")]
#[visit(optional)]
pub struct Journey {
    /// How near a locked door opens to its key, in tiles.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.5)]
    pub key_reach: InheritableVariable<f32>,
    /// How many more hearts a treasure gives every hero, for the rest of the run.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub treasure_hearts: InheritableVariable<u32>,
    /// The prefab in a side room that holds a key.
    pub key: InheritableVariable<Option<ModelResource>>,
    /// The prefab in any other side room.
    pub treasure: InheritableVariable<Option<ModelResource>>,
    /// How long the players' keys are shown as a run begins, in seconds.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 1.0)]
    pub lesson_seconds: InheritableVariable<f32>,
    /// The advice shown in the first room.
    pub start_hint: InheritableVariable<String>,
    /// The advice shown in a jump course.
    pub course_hint: InheritableVariable<String>,
    /// The advice shown in a room with a locked door, until its key is found.
    pub lock_hint: InheritableVariable<String>,
    #[reflect(hidden)]
    pub(crate) progress: Kept<Option<Progress>>,
    #[reflect(hidden)]
    pub aftermath: Kept<Aftermath>,
}

impl Default for Journey {
    fn default() -> Self {
        Self {
            key_reach: 2.0.into(),
            treasure_hearts: 1.into(),
            key: None.into(),
            treasure: None.into(),
            lesson_seconds: 10.0.into(),
            start_hint: Default::default(),
            course_hint: Default::default(),
            lock_hint: Default::default(),
            progress: Kept(None),
            aftermath: Kept::default(),
        }
    }
}

impl ScriptTrait for Journey {}

impl Journey {
    fn find(graph: &Graph) -> Result<(Handle<Node>, &Self), GameError> {
        let known = DungeonLevel::of(graph).map_or(Handle::NONE, DungeonLevel::journey);
        match graph
            .try_get_node(known)
            .ok()
            .and_then(|it| it.try_get_script())
        {
            Some(journey) => Ok((known, journey)),
            None => scripts::the_one(graph, "dungeon/journey").map_err(GameError::str),
        }
    }

    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        Ok(Self::find(graph)?.1)
    }

    pub fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        let (node, _) = Self::find(graph)?;
        // Every tick asks for it several times.
        DungeonLevel::of_mut(graph)?.note_journey(node);
        scripts::of_mut(graph, node)
    }
}

/// A party's trail, with the plan that it leads through.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub plan: Plan,
    pub trail: Trail,
    /// While the party stands at a door and chooses a boon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
    /// Of this room's key, until it is won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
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

    pub fn of_mut(graph: &mut Graph) -> Result<&mut Option<Self>, GameError> {
        Ok(&mut Journey::of_mut(graph)?.progress)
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
