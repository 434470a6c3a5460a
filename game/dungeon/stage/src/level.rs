//! A dungeon's root, which also holds the state of the run.

use crate::room::Room;
use dungeon_rules::{Loadout, Stay};
use fyrox::resource::texture::TextureResource;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::{Run, scripts};

/// On a scene's root node, makes the scene a dungeon. Its rooms are built when it is played.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30001")]
#[visit(optional)]
pub struct DungeonLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// The effect prefab shown at the hero when a room is solved.
    pub solved_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at the hero when the run is cleared.
    pub cleared_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when every hero is down.
    pub wipe_effect: InheritableVariable<Option<ModelResource>>,
    /// How long they then lie there before the room begins again, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub wipe_seconds: InheritableVariable<f32>,
    /// How long the end of a run is shown before the results, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub results_delay_seconds: InheritableVariable<f32>,
    /// How fast the camera glides when the middle of a party jumps, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub camera_speed: InheritableVariable<f32>,
    /// A hero who is this near to being left behind comes along with one who is, in tiles.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub straggler_slack: InheritableVariable<f32>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    loadout: Loadout,
    company: Company,
    journey: Handle<Node>,
    wiped_until: Option<u32>,
    wipes: u32,
    room: Room,
    stay: Option<Stay>,
    rooms_entered: u32,
    rooms_solved: u32,
    is_cleared: bool,
}

impl Default for DungeonLevel {
    fn default() -> Self {
        Self {
            title: Default::default(),
            picture: None.into(),
            solved_effect: None.into(),
            cleared_effect: None.into(),
            wipe_effect: None.into(),
            wipe_seconds: 2.0.into(),
            results_delay_seconds: 0.8.into(),
            camera_speed: 24.0.into(),
            straggler_slack: 2.0.into(),
            state: Kept::default(),
        }
    }
}

impl DungeonLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
    }

    /// The run's, as it was read at its start.
    pub fn loadout(&self) -> &Loadout {
        &self.state.loadout
    }

    /// The node with the Dungeon Journey script, once a run has found it.
    pub(crate) fn journey(&self) -> Handle<Node> {
        self.state.journey
    }

    pub(crate) fn note_journey(&mut self, node: Handle<Node>) {
        self.state.journey = node;
    }

    /// The first who is still in the party.
    pub fn hero(&self) -> Handle<Node> {
        self.state
            .company
            .heroes
            .first()
            .copied()
            .unwrap_or_default()
    }

    /// Whether every hero is down, so that the room is about to begin again.
    pub fn is_wiped(&self) -> bool {
        self.state.wiped_until.is_some()
    }

    /// How often that has happened since the run began or was resumed.
    pub fn wipes(&self) -> u32 {
        self.state.wipes
    }

    pub fn room(&self) -> &Room {
        &self.state.room
    }

    /// `None` until a run has started.
    pub fn stay(&self) -> Option<&Stay> {
        self.state.stay.as_ref()
    }

    /// Goes up whenever the room is replaced.
    pub fn rooms_entered(&self) -> u32 {
        self.state.rooms_entered
    }

    pub fn rooms_solved(&self) -> u32 {
        self.state.rooms_solved
    }

    pub fn is_cleared(&self) -> bool {
        self.state.is_cleared
    }

    /// Forgets any earlier run.
    pub fn begin(&mut self, loadout: Loadout) {
        *self.state = State {
            loadout,
            ..State::default()
        };
    }

    /// Takes the counts of a run in an earlier version of the level.
    pub fn carry_on(&mut self, old: &Self) {
        let (state, old) = (&mut *self.state, &*old.state);
        (state.rooms_entered, state.wipes) = (old.rooms_entered + 1, old.wipes);
        (state.rooms_solved, state.is_cleared) = (old.rooms_solved, old.is_cleared);
    }

    pub fn move_into(&mut self, room: Room, stay: Stay) {
        let state = &mut *self.state;
        (state.room, state.stay) = (room, Some(stay));
        state.rooms_entered += 1;
        state.wiped_until = None;
    }

    pub fn count_room_as_solved(&mut self) {
        self.state.rooms_solved += 1;
    }

    /// The tick on which the room begins again, while every hero is down.
    pub fn wiped_until(&self) -> Option<u32> {
        self.state.wiped_until
    }

    /// Every hero has just gone down.
    pub fn begin_wipe(&mut self, run: &mut Run) {
        self.state.wiped_until = Some(run.tick().saturating_add(ticks_in(*self.wipe_seconds)));
        self.state.wipes += 1;
        run.cue(&self.wipe_effect, run.focus(), None);
    }

    pub fn end_wipe(&mut self) {
        self.state.wiped_until = None;
    }

    /// Ends the run as won.
    pub fn clear(graph: &mut Graph, run: &mut Run) -> GameResult {
        let level = Self::of_mut(graph)?;
        level.state.is_cleared = true;
        run.cue(&level.cleared_effect, run.focus(), None);
        Ok(())
    }

    /// Counts the room as solved and opens its exits, with no fanfare.
    pub fn open_exits(graph: &mut Graph) -> GameResult {
        let mut room = Self::of(graph)?.room().clone();
        room.open_exits(graph)?;
        Self::of_mut(graph)?.state.room = room;
        Ok(())
    }
}

impl ScriptTrait for DungeonLevel {}

impl Declared for DungeonLevel {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

/// The nodes of a party.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Company {
    /// All who began the run.
    pub set_out: Vec<Handle<Node>>,
    /// Those who have not left.
    pub heroes: Vec<Handle<Node>>,
    /// How often a straggler has been brought along within a room.
    pub brought_along: u32,
}

impl Company {
    pub(crate) fn new(heroes: Vec<Handle<Node>>) -> Self {
        Self {
            set_out: heroes.clone(),
            heroes,
            brought_along: 0,
        }
    }

    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        Ok(&DungeonLevel::of(graph)?.state.company)
    }

    pub(crate) fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        Ok(&mut DungeonLevel::of_mut(graph)?.state.company)
    }

    pub(crate) fn dismiss(graph: &mut Graph, hero: Handle<Node>) -> GameResult {
        Self::of_mut(graph)?.heroes.retain(|&node| node != hero);
        graph[hero].set_enabled(false);
        Ok(())
    }
}
