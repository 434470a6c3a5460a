//! Finding the rooms under `data/rooms`, and giving a run its style and its layouts.

mod parts;
mod periods;

pub(in crate::dungeon) use parts::Rooms;

use super::Drawing;
use crate::assets::{Assets, FileProblem};
use crate::dungeon::{DungeonStyle, Progress, sight::Dawn};
use crate::scripts::{self, instantiate_under, prelude::*};
use crate::sim::Run;
use periods::{Period, digest_of};
use rules::dungeon::Order;
use rules::dungeon::layout::{self, Entry, Picks, Purpose, ROOMS_FOLDER};
use rules::dungeon::plan::Plan;
use rules::dungeon::puzzle::blocks::{LIBRARY_FILE, Library, LibraryProblem, read_library};
use rules::dungeon::schedule::{SCHEDULE_FILE, period_of};
use rules::files::listing;
use rules::run::StateHash;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Folders are followed this far, so that a link cannot lead in a circle for ever.
const DEEPEST_FOLDER: u8 = 3;

/// The rooms that a dungeon is built from. The game adds it to the level as that loads.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e8b6d14-72c9-4f05-a1d3-6b90c4e70004")]
#[visit(optional)]
pub struct Catalogue {
    /// The prefab of each room, and then of each earlier version that a day needs. The game fills
    /// this in.
    pub rooms: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The prefab of each room's style. The game fills this in.
    pub styles: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The enemies that the schedule lists. The game fills this in.
    pub enemies: InheritableVariable<Vec<Option<ModelResource>>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// Those of the rooms' files, until a run has made them those that it draws from.
    entries: Vec<Entry>,
    /// For each of the entries, a place among the rooms.
    places: Vec<usize>,
    /// One for each of the rooms, as the digests are.
    drawings: Vec<Drawing>,
    digests: Vec<StateHash>,
    /// All of the schedule's, until a run has kept only its own.
    periods: Vec<Period>,
    /// The nodes of a room that is played alone. Its file may be anywhere, so it has no prefab.
    lone_room: Option<Handle<Node>>,
    picks: Picks,
    /// The seed of each room of the run's plan.
    seeds: Vec<Seed>,
    dawn: Dawn,
}

impl ScriptTrait for Catalogue {}

/// A room of the catalogue.
pub(in crate::dungeon) struct Pick {
    pub file: String,
    pub drawing: Drawing,
    prefab: Option<ModelResource>,
    lone_room: Option<Handle<Node>>,
}

impl Pick {
    pub fn blame(&self, cause: impl std::fmt::Display) -> GameError {
        GameError::str(FileProblem::new(&self.file, cause).to_string())
    }

    /// Adds a copy of the room's nodes, where its prefab has them.
    pub fn copy_under(&self, graph: &mut Graph, parent: Handle<Node>) -> Option<Handle<Node>> {
        let Some(original) = self.lone_room else {
            return instantiate_under(graph, self.prefab.as_ref()?, parent);
        };
        // The engine's copy within one graph scatters a tree that has more than two levels.
        let mut spare = Graph::new();
        let copy = copy_across(graph, original, &mut spare);
        let copy = copy_across(&spare, copy, graph);
        graph.link_nodes(copy, parent);
        Some(copy)
    }
}

fn copy_across(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    let (all, before, after) = (
        &mut |_, _: &Node| true,
        &mut |_, _: &mut Node| {},
        &mut |_, _, _: &mut Node| {},
    );
    from.copy_node(node, to, false, all, before, after).0
}

/// Every room's file, sorted.
pub fn room_files() -> Vec<PathBuf> {
    let (mut files, mut open) = (Vec::new(), vec![(PathBuf::from(ROOMS_FOLDER), 0)]);
    while let Some((folder, depth)) = open.pop() {
        for path in listing(&folder) {
            if path.is_dir() && depth < DEEPEST_FOLDER {
                open.push((path, depth + 1));
            } else if path.is_file() && path.extension() == Some("rgs".as_ref()) {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}

/// What [`Picks::of`] needs. Drafts, which serve as nothing, are left out.
pub fn entries(assets: &Assets) -> Result<Vec<Entry>, FileProblem> {
    Ok(Catalogue::read(assets)?.state.0.entries)
}

/// Why any days of the schedule cannot be built.
pub fn schedule_troubles(assets: &Assets) -> Result<Vec<String>, FileProblem> {
    let periods = periods::load(&mut Catalogue::default(), assets)?;
    Ok(periods.into_iter().filter_map(|it| it.trouble).collect())
}

impl Catalogue {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.state.entries
    }

    /// Of the run's plan.
    pub fn picks(&self) -> &Picks {
        &self.state.picks
    }

    pub(in crate::dungeon) fn dawn_mut(graph: &mut Graph) -> Result<&mut Dawn, GameError> {
        Ok(&mut scripts::of_mut::<Self>(graph, graph.get_root())?.state.dawn)
    }

    fn read(assets: &Assets) -> Result<Self, FileProblem> {
        let mut catalogue = Self::default();
        for file in room_files() {
            let prefab = assets.tiled_prefab(&file)?;
            let data = prefab.data_ref();
            let Some(graph) = data.as_loaded_ref().map(|model| &model.get_scene().graph) else {
                return Err(FileProblem::new(file, "it cannot be loaded"));
            };
            if !is_draft(&graph[graph.get_root()]) {
                catalogue.add(assets, graph, &file, Some(prefab.clone()))?;
            }
        }
        Ok(catalogue)
    }

    fn add(
        &mut self,
        assets: &Assets,
        room: &Graph,
        file: &Path,
        prefab: Option<ModelResource>,
    ) -> Result<(), FileProblem> {
        let drawing =
            Drawing::read(room, room.get_root()).map_err(|cause| FileProblem::new(file, cause))?;
        if let Some(flaw) = drawing.layout.flaws().first() {
            return Err(FileProblem::new(
                file,
                flaw.to_string().trim_end_matches('.'),
            ));
        }
        let style_file = drawing
            .style
            .as_ref()
            .and_then(|style| assets.file_of(style));
        let style_file = style_file.unwrap_or_default();
        let style: DungeonStyle = scripts::of_prefab(&drawing.style, "its Style")
            .map_err(|error| FileProblem::new(file, error.kind))?;
        if let Some(field) = style.lacks() {
            return Err(FileProblem::new(
                style_file,
                format!("its {field} is not set"),
            ));
        }
        let digest = digest_of(file).unwrap_or(StateHash(0));
        let [file, style_file] = [file, &style_file].map(Path::to_string_lossy);
        (self.state.entries).push(Entry::of(&file, &style_file, &drawing.layout));
        let place = self.shelve(prefab, drawing, digest);
        self.state.places.push(place);
        Ok(())
    }

    /// Adds a room that no entry has yet, and gives its place.
    fn shelve(
        &mut self,
        prefab: Option<ModelResource>,
        mut drawing: Drawing,
        digest: StateHash,
    ) -> usize {
        self.rooms.push(prefab);
        self.styles.push(drawing.style.take());
        self.state.drawings.push(drawing);
        self.state.digests.push(digest);
        self.rooms.len() - 1
    }

    fn place_of(&self, digest: StateHash) -> Option<usize> {
        self.state.digests.iter().position(|&known| known == digest)
    }

    /// What the waves of a run's day are made of. `None` leaves that to the fight kit.
    pub(in crate::dungeon) fn scheduled_enemies(&self) -> Option<Vec<Option<ModelResource>>> {
        let places = (self.state.periods.first()?.enemies).get(&self.state.picks.style)?;
        Some(
            places
                .iter()
                .map(|&it| self.enemies.get(it)?.clone())
                .collect(),
        )
    }

    /// A run's block puzzles.
    pub(in crate::dungeon) fn library(&self) -> Result<Library, LibraryProblem> {
        let period = self.state.periods.first();
        match period.and_then(|it| it.library_copy.as_ref()?.unpack()) {
            Some(copy) => Ok(Library::parse(&copy)?),
            None => read_library(LIBRARY_FILE.as_ref()),
        }
    }

    /// The file of the room in the scene. `None` in a jump course.
    pub fn file_here(graph: &Graph) -> Option<&str> {
        let (catalogue, room) = (Self::of(graph).ok()?, Progress::of(graph)?.room);
        let index = (*catalogue.picks().rooms.get(usize::from(room.0))?)?;
        Some(&catalogue.entries().get(index)?.file)
    }

    /// The room for an order: the plan's pick if it is one of the plan's.
    pub(in crate::dungeon) fn pick(
        &self,
        purpose: Purpose,
        order: &Order,
    ) -> Result<Pick, GameError> {
        let State { entries, picks, .. } = &*self.state;
        let planned = (self.state.seeds.iter().zip(&picks.rooms))
            .find_map(|(&seed, &pick)| pick.filter(|_| seed == order.seed));
        let index = (planned.or_else(|| layout::pick(entries, &picks.style, purpose, order, &[])))
            .ok_or_else(|| {
                let (style, kind) = (&picks.style, purpose.name());
                GameError::str(format!("{style} has no {kind} room with the doors needed"))
            })?;
        let place = self.state.places[index];
        Ok(Pick {
            file: entries[index].file.clone(),
            drawing: self.state.drawings[place].clone(),
            prefab: self.rooms.get(place).cloned().flatten(),
            lone_room: self.state.lone_room,
        })
    }
}

fn is_draft(root: &Node) -> bool {
    Drawing::is_room(root) && Drawing::purposes_of(root).is_empty()
}

impl State {
    /// A day draws on its period of the schedule. Any other seed draws on the files, and so does a
    /// run that is being tuned.
    fn keep_only_period_of(&mut self, run: &mut Run) -> GameResult {
        let periods = std::mem::take(&mut self.periods);
        let period = period_of(&periods, |it| it.from, run.setup().seed);
        let Some((period, last)) = period.zip(periods.last()).filter(|_| !run.is_tuned()) else {
            return Ok(());
        };
        if let Some(trouble) = &period.trouble {
            return Err(GameError::str(format!("{SCHEDULE_FILE}: {trouble}")));
        }
        let is_scheduled = |&place: &usize| {
            (last.rooms.iter()).any(|&(_, it)| self.digests[it] == self.digests[place])
        };
        if !self.places.iter().all(is_scheduled) {
            run.tell("New and changed rooms are not in any day until they are scheduled.");
        }
        (self.entries, self.places) = period.rooms.iter().cloned().unzip();
        self.periods.push(period.clone());
        Ok(())
    }
}

/// Gives a run that is about to start its seed's style and rooms.
pub(in crate::dungeon) fn choose_style(graph: &mut Graph, run: &mut Run) -> GameResult {
    let plan = Plan::of(run.setup().seed);
    let catalogue = scripts::of_mut::<Catalogue>(graph, graph.get_root())?;
    let state = &mut *catalogue.state;
    state.keep_only_period_of(run)?;
    state.picks = Picks::of(&plan, &state.entries);
    state.seeds = plan.rooms.iter().map(|room| room.seed).collect();
    let (_, &place) = (state.entries.iter().zip(&state.places))
        .find(|(entry, _)| entry.style == state.picks.style)
        .ok_or_else(|| GameError::str(format!("there are no rooms in {ROOMS_FOLDER}")))?;
    scripts::of_prefab::<DungeonStyle>(&catalogue.styles[place], "a room's Style")?.put_on(graph);
    Ok(())
}
