//! A whole dungeon: going from room to room by the day's plan.

mod find;
mod hall;

pub use find::Find;
pub(super) use hall::furnish;

use super::{Contents, Door, DoorState, DungeonLevel, Stay, enter};
use crate::scripts::{self, prelude::*};
use crate::sim::Run;
use crate::space::place_of;
use rules::dungeon::plan::{KeyId, Passage, Plan, Room, RoomId, RoomKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Leads a run through the day's rooms, and furnishes those that are neither course nor puzzle.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4be0c7-61d3-4f28-b5a9-3e7c10d2f001")]
#[visit(optional)]
pub struct Journey {
    /// The floor of a hall, in tiles from west to east.
    #[reflect(min_value = 11.0, max_value = 27.0, step = 2.0)]
    pub hall_width: InheritableVariable<u32>,
    /// The floor of a hall, in tiles from south to north.
    #[reflect(min_value = 9.0, max_value = 13.0, step = 2.0)]
    pub hall_depth: InheritableVariable<u32>,
    /// How near a locked door opens to its key, in tiles.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.5)]
    pub key_reach: InheritableVariable<f32>,
    /// The prefab in a side room that holds a key.
    pub key: InheritableVariable<Option<ModelResource>>,
    /// The prefab in any other side room.
    pub treasure: InheritableVariable<Option<ModelResource>>,
    /// The prefab in the middle of a quiet room.
    pub fountain: InheritableVariable<Option<ModelResource>>,
    /// The advice shown in the first room.
    pub start_hint: InheritableVariable<String>,
    /// The advice shown in a jump course.
    pub course_hint: InheritableVariable<String>,
    /// The advice shown in a room with a locked door, until its key is found.
    pub lock_hint: InheritableVariable<String>,
    #[reflect(hidden)]
    progress: Kept<Option<Progress>>,
}

/// With the seed, this is all that outlasts a room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub plan: Plan,
    pub room: RoomId,
    pub visited: BTreeSet<RoomId>,
    /// The side rooms whose key or treasure has been taken.
    pub emptied: BTreeSet<RoomId>,
    pub unlocked: BTreeSet<KeyId>,
}

impl Default for Journey {
    fn default() -> Self {
        Self {
            hall_width: 17.into(),
            hall_depth: 11.into(),
            key_reach: 2.0.into(),
            key: None.into(),
            treasure: None.into(),
            fountain: None.into(),
            start_hint: Default::default(),
            course_hint: Default::default(),
            lock_hint: Default::default(),
            progress: Kept(None),
        }
    }
}

impl ScriptTrait for Journey {}

impl Progress {
    /// `None` in a run of a single room.
    pub fn of(graph: &Graph) -> Option<&Self> {
        Journey::of(graph).ok()?.progress.as_ref()
    }

    fn of_mut(graph: &mut Graph) -> Result<&mut Option<Self>, GameError> {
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

impl Journey {
    fn find(graph: &Graph) -> Result<(Handle<Node>, &Self), GameError> {
        scripts::the_one(graph, "dungeon/journey").map_err(GameError::str)
    }

    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        Ok(Self::find(graph)?.1)
    }
}

pub(super) fn begin(graph: &mut Graph, run: &mut Run) -> GameResult {
    let plan = Plan::of(run.setup().seed);
    go_to(
        graph,
        run,
        Progress {
            plan,
            ..Progress::default()
        },
        RoomId::default(),
    )
}

/// The hero has gone out through a doorway.
pub(super) fn leave(
    graph: &mut Graph,
    run: &mut Run,
    progress: Progress,
    doorway: usize,
) -> GameResult {
    match progress.passages().get(doorway).copied().flatten() {
        Some(passage) => go_to(graph, run, progress, passage.to),
        None => DungeonLevel::clear(graph, run),
    }
}

fn go_to(graph: &mut Graph, run: &mut Run, mut progress: Progress, room: RoomId) -> GameResult {
    let from = std::mem::replace(&mut progress.room, room);
    progress.visited.insert(room);
    let order = progress.plan.order(room, run.setup().loadout.dungeon.party);
    let (here, order) = progress
        .here()
        .zip(order)
        .ok_or_else(|| GameError::str("the plan has no such room"))?;
    let leads_back = |passage: &Option<Passage>| passage.is_some_and(|passage| passage.to == from);
    let stay = Stay {
        contents: match (here.kind, here.puzzle) {
            (RoomKind::Jump, _) => Contents::Course,
            (_, Some(kind)) => Contents::Puzzle(kind),
            _ => Contents::Hall,
        },
        order,
        doorway: progress.passages().iter().position(leads_back).unwrap_or(0),
    };
    *Progress::of_mut(graph)? = Some(progress);
    enter(graph, run, stay)
}

/// Notes what has been picked up, and opens a lock for a hero that brings its key.
pub(super) fn judge(graph: &mut Graph, run: &Run) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    if level
        .stay()
        .is_none_or(|stay| stay.contents != Contents::Hall)
    {
        return Ok(());
    }
    let (doors, reach) = (
        level.room().doors().to_vec(),
        *Journey::of(graph)?.key_reach,
    );
    let is_found = scripts::all::<Find>(graph).any(|(_, find)| find.is_taken());
    let Some(mut progress) = Progress::of_mut(graph)?.take() else {
        return Ok(());
    };
    progress.emptied.extend(is_found.then_some(progress.room));
    for (door, passage) in doors.into_iter().zip(progress.passages()) {
        if let Some(key) = progress.lock_on(passage).filter(|&key| progress.has(key))
            && (place_of(&graph[door]) - run.focus()).norm() <= reach
        {
            progress.unlocked.insert(key);
            scripts::of_mut::<Door>(graph, door)?.set_state(DoorState::Open);
        }
    }
    *Progress::of_mut(graph)? = Some(progress);
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, old: &Graph) -> GameResult {
    *Progress::of_mut(graph)? = Progress::of(old).cloned();
    Ok(())
}
