//! A dungeon's root, which also holds the state of the run.

use super::{DungeonHero, Room, Stay, cell_at, middle_of, outing};
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Leap, Run, wake_physics};
use crate::space::{move_to, place_of};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::tilemap::tileset::TileSetResource;
use rules::grid::Cell;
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
    /// The tile set for walls.
    pub wall_tiles: InheritableVariable<Option<TileSetResource>>,
    /// The tile set for floors, ledges and pits.
    pub floor_tiles: InheritableVariable<Option<TileSetResource>>,
    /// The prefab that stands in each doorway.
    pub door: InheritableVariable<Option<ModelResource>>,
    /// The prefab that hangs on the walls at even steps.
    pub torch: InheritableVariable<Option<ModelResource>>,
    /// The prefab that hangs between some of the torches.
    pub banner: InheritableVariable<Option<ModelResource>>,
    /// A prefab that lies on the floor here and there.
    pub rubble: InheritableVariable<Option<ModelResource>>,
    /// Another prefab that lies on the floor here and there.
    pub bones: InheritableVariable<Option<ModelResource>>,
    /// The prefab that names the pieces of jump courses and holds their numbers.
    pub course_kit: InheritableVariable<Option<ModelResource>>,
    /// The prefab that names the pieces of puzzles and holds their numbers.
    pub puzzle_kit: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at the hero when a room is solved.
    pub solved_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at the hero when the run is cleared.
    pub cleared_effect: InheritableVariable<Option<ModelResource>>,
    /// How long the end of a run is shown before the results, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub results_delay_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    hero: Handle<Node>,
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
            wall_tiles: None.into(),
            floor_tiles: None.into(),
            door: None.into(),
            torch: None.into(),
            banner: None.into(),
            rubble: None.into(),
            bones: None.into(),
            course_kit: None.into(),
            puzzle_kit: None.into(),
            solved_effect: None.into(),
            cleared_effect: None.into(),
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

    pub fn hero(&self) -> Handle<Node> {
        self.state.hero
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

/// Replaces the room, and stands the hero just inside a doorway. Not for use from a script's tick.
pub fn enter(graph: &mut Graph, run: &mut Run, stay: Stay) -> GameResult {
    let old = DungeonLevel::of(graph)?.room().node();
    if graph.is_valid_handle(old) {
        graph.remove_node(old);
    }
    let room = outing::furnish(graph, run, &stay)?;
    let doorway = room.plan().doorways.get(stay.doorway).copied();
    let doorway = doorway.ok_or_else(|| GameError::str("the room has no such doorway"))?;
    run.set_bounds(room.bounds());
    run.note_leap(Leap::Restart);

    let state = &mut *DungeonLevel::of_mut(graph)?.state;
    (state.room, state.stay) = (room, Some(stay));
    state.rooms_entered += 1;
    let hero = state.hero;
    scripts::of_mut::<DungeonHero>(graph, hero)?.face(doorway.side.opposite());
    put_hero(graph, run, doorway.inside())?;
    graph.update_hierarchical_data();
    wake_physics(graph);
    Ok(())
}

fn put_hero(graph: &mut Graph, run: &mut Run, cell: Cell) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    let (hero, floor) = (level.hero(), level.room().plan().floor_at(cell));
    move_to(graph, hero, middle_of(cell));
    graph.update_hierarchical_data_for_descendants(hero);
    run.set_focus(middle_of(cell));
    scripts::of_mut::<DungeonHero>(graph, hero)?.stand_on(cell, floor.unwrap_or_default());
    Ok(())
}

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> GameResult {
    let (hero, _) =
        scripts::the_one::<DungeonHero>(graph, "dungeon/hero").map_err(GameError::str)?;
    *DungeonLevel::of_mut(graph)?.state = State {
        hero,
        ..State::default()
    };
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
    nearest.map_or(Ok(()), |cell| put_hero(graph, run, cell))
}

/// New numbers may give another room, so it is built afresh, with the hero back at its doorway.
pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*DungeonLevel::of(carry.old)?.state;
    let hero = DungeonLevel::of(graph)?.hero();
    carry.node(graph, old.hero, hero)?;
    if let Some(stay) = old.stay.clone() {
        enter(graph, run, stay)?;
    }
    if old.room.is_solved() {
        DungeonLevel::open_exits(graph)?;
    }
    let state = &mut *DungeonLevel::of_mut(graph)?.state;
    state.rooms_entered = old.rooms_entered + 1;
    (state.rooms_solved, state.is_cleared) = (old.rooms_solved, old.is_cleared);
    Ok(())
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    let hero = level.hero();
    if run.events().contains(&GameEvent::RoomSolved) && !level.room().is_solved() {
        run.cue(&level.solved_effect, run.focus(), None);
        DungeonLevel::open_exits(graph)?;
        DungeonLevel::of_mut(graph)?.state.rooms_solved += 1;
    }
    if run
        .events()
        .iter()
        .any(|event| matches!(event, GameEvent::Hit { .. } | GameEvent::Destroyed))
    {
        scripts::of_mut::<DungeonHero>(graph, hero)?.hurt(run);
    }
    for event in run.events().to_vec() {
        if let GameEvent::CarriedOut { to, .. } = event {
            put_hero(graph, run, to)?;
            run.note_leap(Leap::Restart);
        }
    }
    let here = cell_at(place_of(graph.try_get_node(hero)?));
    let doorways = &DungeonLevel::of(graph)?.room().plan().doorways;
    match doorways.iter().position(|doorway| doorway.cell == here) {
        Some(doorway) => outing::leave(graph, run, doorway),
        None => Ok(()),
    }
}
