//! Giving a run its style and its layouts.

use crate::copying::copy_across;
use crate::drawing::Drawing;
use crate::style::DungeonStyle;
use dungeon_rules::charter::{Charter, plan_under};
use dungeon_rules::layout::{Entry, Picks, Purpose, ROOMS_FOLDER};
use dungeon_rules::plan::Plan;
use dungeon_rules::puzzle::blocks::{LIBRARY_FILE, Library, LibraryProblem, read_library};
use dungeon_rules::schedule::{SCHEDULE_FILE, period_of};
use dungeon_rules::{Loadout, Order, layout};
use rules::day::Day;
use rules::replay::PackedLevel;
use rules::run::StateHash;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use sim::problem::FileProblem;
use sim::scripts::instantiate_under;
use sim::scripts::prelude::*;
use sim::{Run, scripts};
use std::collections::BTreeMap;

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
    /// The prefab with the Dungeon Charter script, if any day has a charter. The game fills this in.
    pub charter: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    pub(super) state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Those of the rooms' files, until a run has made them those that it draws from.
    pub(super) entries: Vec<Entry>,
    /// For each of the entries, a place among the rooms.
    pub(super) places: Vec<usize>,
    /// One for each of the rooms, as the digests are.
    pub(super) drawings: Vec<Drawing>,
    pub(super) digests: Vec<StateHash>,
    /// All of the schedule's, until a run has kept only its own.
    pub(super) periods: Vec<Period>,
    /// The nodes of a room that is played alone. Its file may be anywhere, so it has no prefab.
    pub(super) lone_room: Option<Handle<Node>>,
    pub(super) picks: Picks,
    /// The seed of each room of the run's plan.
    pub(super) seeds: Vec<Seed>,
    pub(super) dawn: Dawn,
    /// The run's.
    pub(super) charter: Option<Charter>,
}

/// A period of the schedule, as places in a [`Catalogue`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Period {
    pub from: Day,
    /// Each with its place among the catalogue's rooms.
    pub rooms: Vec<(Entry, usize)>,
    /// For each style, places among the catalogue's enemies.
    pub enemies: BTreeMap<String, Vec<usize>>,
    pub library: StateHash,
    /// `None` if the library's own file is still that one.
    pub library_copy: Option<PackedLevel>,
    pub charter: Option<Charter>,
    /// Why none of its days can be built.
    pub trouble: Option<String>,
}

/// The latest room's coming to light.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dawn {
    pub rooms_entered: Option<u32>,
    /// The tick on which it began, while it lasts.
    pub since: Option<u32>,
}

impl ScriptTrait for Catalogue {}

/// A room of the catalogue.
pub struct Pick {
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

impl Catalogue {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.state.entries
    }

    /// `None` in a run that has no boons, no twist and no challenge.
    pub fn days_charter(&self) -> Option<&Charter> {
        self.state.charter.as_ref()
    }

    /// Of a run of this seed, once it has its style.
    pub fn plan(&self, seed: Seed) -> Plan {
        plan_under(self.days_charter(), seed)
    }

    /// Of the run's plan.
    pub fn picks(&self) -> &Picks {
        &self.state.picks
    }

    /// Any style that it has a room of.
    pub fn style_named(&self, name: &str) -> Option<DungeonStyle> {
        let mut styles = (self.styles.iter()).filter_map(|it| scripts::of_prefab(it, "").ok());
        styles.find(|style: &DungeonStyle| *style.name == name)
    }

    pub fn dawn_mut(graph: &mut Graph) -> Result<&mut Dawn, GameError> {
        Ok(&mut scripts::of_mut::<Self>(graph, graph.get_root())?.state.dawn)
    }

    /// What the waves of a run's day are made of. `None` leaves that to the fight kit.
    pub fn scheduled_enemies(&self) -> Option<Vec<Option<ModelResource>>> {
        let places = (self.state.periods.first()?.enemies).get(&self.state.picks.style)?;
        Some(
            places
                .iter()
                .map(|&it| self.enemies.get(it)?.clone())
                .collect(),
        )
    }

    /// A run's block puzzles.
    pub fn library(&self) -> Result<Library, LibraryProblem> {
        let period = self.state.periods.first();
        match period.and_then(|it| it.library_copy.as_ref()?.unpack()) {
            Some(copy) => Ok(Library::parse(&copy)?),
            None => read_library(LIBRARY_FILE.as_ref()),
        }
    }

    /// The room for an order: the plan's pick if it is one of the plan's.
    pub fn pick(&self, purpose: Purpose, order: &Order) -> Result<Pick, GameError> {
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

impl State {
    /// A day draws on its period of the schedule. Any other seed draws on the files, and so does a
    /// run that is being tuned.
    fn keep_only_period_of(&mut self, run: &mut Run) -> GameResult {
        let periods = std::mem::take(&mut self.periods);
        let period = period_of(&periods, |it| it.from, run.setup().seed);
        // A run goes on by the plan that it began with.
        let resume = Loadout::of(run.setup()).resume;
        let charter = period.and_then(|it| it.charter.clone());
        self.charter = charter.filter(|_| resume.is_none_or(|it| it.trail.has_charter));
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
pub fn choose_style(graph: &mut Graph, run: &mut Run) -> GameResult {
    let catalogue = scripts::of_mut::<Catalogue>(graph, graph.get_root())?;
    let state = &mut *catalogue.state;
    state.keep_only_period_of(run)?;
    let plan = plan_under(state.charter.as_ref(), run.setup().seed);
    state.picks = Picks::of(&plan, &state.entries);
    state.seeds = plan.rooms.iter().map(|room| room.seed).collect();
    let (_, &place) = (state.entries.iter().zip(&state.places))
        .find(|(entry, _)| entry.style == state.picks.style)
        .ok_or_else(|| GameError::str(format!("there are no rooms in {ROOMS_FOLDER}")))?;
    scripts::of_prefab::<DungeonStyle>(&catalogue.styles[place], "a room's Style")?.put_on(graph);
    Ok(())
}
