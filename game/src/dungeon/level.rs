//! A dungeon's root, which also holds the state of the run.

use super::party::{self, Company};
use super::{DungeonHero, Room, Stay, cell_at, journey, middle_of, outing};
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Leap, Run, wake_physics};
use fyrox::resource::texture::TextureResource;
use rules::grid::Cell;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};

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
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    company: Company,
    /// The tick on which the room begins again, while every hero is down.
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
            state: Kept::default(),
        }
    }
}

impl DungeonLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub(super) fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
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

    pub(super) fn company(&self) -> &Company {
        &self.state.company
    }

    pub(super) fn company_mut(&mut self) -> &mut Company {
        &mut self.state.company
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

    /// Ends the run as won.
    pub(super) fn clear(graph: &mut Graph, run: &mut Run) -> GameResult {
        let level = Self::of_mut(graph)?;
        level.state.is_cleared = true;
        run.cue(&level.cleared_effect, run.focus(), None);
        Ok(())
    }

    /// Counts the room as solved and opens its exits, with no fanfare.
    pub(super) fn open_exits(graph: &mut Graph) -> GameResult {
        let mut room = Self::of(graph)?.room().clone();
        room.open_exits(graph)?;
        Self::of_mut(graph)?.state.room = room;
        Ok(())
    }
}

impl ScriptTrait for DungeonLevel {}

/// Replaces the room, and stands the party just inside a doorway. Not for use from a script's tick.
pub fn enter(graph: &mut Graph, run: &mut Run, stay: Stay) -> GameResult {
    let old = DungeonLevel::of(graph)?.room().node();
    if graph.is_valid_handle(old) {
        graph.remove_node(old);
    }
    let room = outing::furnish(graph, &stay)?;
    let doorway = room.plan().doorways.get(stay.doorway).copied();
    let doorway = doorway.ok_or_else(|| GameError::str("the room has no such doorway"))?;
    run.set_bounds(room.bounds());
    run.note_leap(Leap::Restart);

    let state = &mut *DungeonLevel::of_mut(graph)?.state;
    (state.room, state.stay) = (room, Some(stay));
    state.rooms_entered += 1;
    state.wiped_until = None;
    if journey::is_won(graph) {
        DungeonLevel::open_exits(graph)?;
    }
    party::line_up(graph, run, doorway)?;
    graph.update_hierarchical_data();
    wake_physics(graph);
    Ok(())
}

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> GameResult {
    *DungeonLevel::of_mut(graph)?.state = State::default();
    let resumed = run.setup().loadout.dungeon.resume.as_ref();
    if resumed.is_some_and(|bookmark| !bookmark.aid.is_unaided()) {
        run.mark_assisted();
    }
    super::catalogue::choose_style(graph, run)?;
    party::muster(graph, run)?;
    DungeonHero::legs_in(graph)?;
    outing::begin(graph, run)
}

pub(super) fn move_start(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let room = DungeonLevel::of(graph)?.room();
    let distance = |cell: &Cell| (middle_of(*cell) - place).norm();
    let cells = room.plan().tiles.iter().map(|(cell, _)| cell);
    let nearest = cells
        .filter(|&cell| room.is_safe(cell))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map_or(Ok(()), |cell| party::put_all(graph, run, cell))
}

/// New numbers may give another room, so it is built afresh, with the party back at its doorway.
pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*DungeonLevel::of(carry.old)?.state;
    party::carry_on(graph, carry)?;
    if let Some(stay) = old.stay.clone() {
        enter(graph, run, stay)?;
    }
    if old.room.is_solved() {
        DungeonLevel::open_exits(graph)?;
    }
    let state = &mut *DungeonLevel::of_mut(graph)?.state;
    (state.rooms_entered, state.wipes) = (old.rooms_entered + 1, old.wipes);
    (state.rooms_solved, state.is_cleared) = (old.rooms_solved, old.is_cleared);
    Ok(())
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    if run.events().contains(&GameEvent::RoomSolved) && !level.room().is_solved() {
        run.cue(&level.solved_effect, run.focus(), None);
        DungeonLevel::open_exits(graph)?;
        DungeonLevel::of_mut(graph)?.state.rooms_solved += 1;
        journey::note_win(graph)?;
        party::for_each(graph, |hero| {
            if hero.is_down() {
                hero.get_up(run);
            }
        })?;
    }
    let visitors: Vec<_> = party::heroes(graph).map(|(node, _)| node).collect();
    for event in run.events().to_vec() {
        if let GameEvent::CarriedOut { hero, to } = event
            && let Some(&hero) = visitors.get(hero)
        {
            party::put(graph, hero, to)?;
            run.note_leap(Leap::Restart);
        }
    }
    party::judge(graph, run)?;
    if party::heroes(graph).all(|(_, hero)| hero.is_down()) {
        return lie_defeated(graph, run);
    }
    DungeonLevel::of_mut(graph)?.state.wiped_until = None;

    // Whoever goes through a door takes the others along.
    let doorways = &DungeonLevel::of(graph)?.room().plan().doorways;
    let doorway = party::standing(graph).find_map(|(_, hero)| {
        let here = cell_at(hero.place());
        doorways.iter().position(|doorway| doorway.cell == here)
    });
    doorway.map_or(Ok(()), |doorway| outing::leave(graph, run, doorway))
}

/// After a moment the room begins again, with everyone on full hearts. The clock runs on.
fn lie_defeated(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = DungeonLevel::of_mut(graph)?;
    let Some(until) = level.state.wiped_until else {
        level.state.wiped_until = Some(run.tick().saturating_add(ticks_in(*level.wipe_seconds)));
        level.state.wipes += 1;
        run.cue(&level.wipe_effect, run.focus(), None);
        return journey::note_wipe(graph);
    };
    if run.tick() >= until
        && let Some(stay) = level.state.stay.clone()
    {
        let fell_at = run.focus();
        party::for_each(graph, |hero| hero.health_mut().grow(0))?;
        enter(graph, run, stay)?;
        run.note_leap(Leap::Death(fell_at));
    }
    Ok(())
}
