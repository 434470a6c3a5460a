//! Putting together what the model and real runs know of each section.

use super::answer::{Bodies, Footing, Reach};
use super::model::{Range, ReachModel, Spread, Tiles, note};
use super::stranger::Strangers;
use crate::bot::terrain_of_run;
use crate::headless::Headless;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;
use rules::event::GameEvent;
use rules::finding::Spot;
use rules::grid::Cell;
use rules::replay::Replay;
use sim::declared::{Role, all_with};
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of, tile_at};
use sim::{Area, Level, Run, Terrain, hit_areas};
use std::collections::BTreeSet;

/// A hero in a tile whose centre is this near a checkpoint's sensor can touch that, in tiles.
const TOUCHING: f32 = 0.9;

/// What follows the level's start or one of its checkpoints.
struct Section {
    start: Vec2,
    /// Every tile that real runs have been in.
    seen: Tiles,
}

pub struct Survey {
    range: Box<dyn Range>,
    terrain: Terrain,
    /// The level's start comes first.
    sections: Vec<Section>,
    /// The checkpoints' sensors, each with its section.
    sensors: Vec<(usize, Area)>,
    /// Something that no model knows may act anywhere.
    doubts_the_model: bool,
    has_roamed: bool,
}

/// The section from which another was first reached, and the deaths that it took.
#[derive(Clone, Copy)]
struct Entry {
    from: usize,
    deaths: u32,
}

impl Survey {
    pub fn begin(graph: &Graph, model: ReachModel) -> Option<Self> {
        let strangers = Strangers::of(graph);
        let checkpoints = all_with(graph, |it| {
            matches!(it.role()?, Role::Checkpoint(_)).then_some(())
        });
        let checkpoints: Vec<_> = checkpoints.map(|(node, ())| node).collect();
        let starts = checkpoints.iter().map(|&node| place_of(&graph[node]));
        let sections = [Run::of(graph).ok()?.focus()].into_iter().chain(starts);
        let sensors = (1..).zip(&checkpoints).flat_map(|(section, &node)| {
            hit_areas(graph, node).map(move |sensor| (section, sensor))
        });
        Some(Self {
            range: model(graph, &strangers.areas)?,
            terrain: terrain_of_run(graph)?,
            sections: Vec::from_iter(sections.map(|start| Section {
                start,
                seen: Tiles::default(),
            })),
            sensors: sensors.collect(),
            doubts_the_model: strangers.are_anywhere,
            has_roamed: false,
        })
    }

    fn see(&mut self, section: usize, place: Vec2, deaths: u32) {
        let tile = Cell::containing(self.terrain.to_grid(place));
        note(&mut self.sections[section].seen, tile, deaths);
    }

    /// Takes in what a search has reached from the level's start or from a checkpoint.
    pub fn add_roam(&mut self, from: Vec2, spots: &[Spot]) {
        let way_to = |&section: &usize| (self.sections[section].start - from).norm();
        let nearest = (0..self.sections.len()).min_by(|a, b| way_to(a).total_cmp(&way_to(b)));
        for spot in spots {
            self.see(nearest.unwrap_or(0), spot.place.into(), spot.deaths);
        }
        self.has_roamed = true;
    }

    /// Takes in all that a run reaches.
    pub fn watch(
        &mut self,
        headless: &mut Headless,
        level: &Level,
        replay: &Replay,
    ) -> Result<(), FileProblem> {
        let mut simulation = headless.start(level, replay.setup.clone())?;
        let (mut section, mut earlier_deaths) = (0, 0);
        for input in replay.inputs.inputs() {
            simulation.step(input)?;
            let graph = simulation.graph();
            let (run, standing) = (Run::of(graph))
                .and_then(|run| Ok((run, level.mode.standing(graph)?)))
                .map_err(|error| simulation.blame(error))?;
            self.see(
                section,
                run.focus(),
                standing.deaths.saturating_sub(earlier_deaths),
            );
            for event in run.events() {
                if let GameEvent::CheckpointReached { tile } = *event {
                    let lit = (self.sections.iter()).rposition(|it| tile_at(it.start) == tile);
                    (section, earlier_deaths) = (lit.unwrap_or(section), standing.deaths);
                }
            }
        }
        Ok(())
    }

    fn spread(&mut self, index: usize) -> Spread {
        let Section { start, seen } = &self.sections[index];
        let mut others = self.sensors.clone();
        others.retain(|&(section, _)| section != index);
        let mut known = seen.clone();
        known.retain(|&tile, _| self.range.is_ground(tile));
        let mut spread = match self.doubts_the_model && self.has_roamed {
            true => Spread::default(),
            false => self.range.spread(*start, &known, &others),
        };
        for (tile, deaths) in known {
            note(&mut spread.tiles, tile, deaths);
        }
        for (tile, &deaths) in seen {
            let place = self.terrain.to_world(tile.centre());
            for (section, sensor) in &others {
                if (sensor.centre - place).norm() <= sensor.reach + TOUCHING
                    && sensor.distance_to(place) <= TOUCHING
                {
                    note(&mut spread.checkpoints, *section, deaths);
                }
            }
        }
        spread
    }

    /// Sections are taken in the order in which they are reached, so a checkpoint that nothing leads
    /// to adds no ground.
    pub fn reach(&mut self) -> Reach {
        let mut entries = FxHashMap::<usize, Entry>::default();
        // With the section that it is counted from.
        let mut ground = FxHashMap::<Cell, (u32, usize)>::default();
        let (mut open, mut done) = (BTreeSet::from([(0, 0)]), BTreeSet::new());
        while let Some((so_far, section)) = open.pop_first() {
            if !done.insert(section) {
                continue;
            }
            let spread = self.spread(section);
            for (tile, deaths) in spread.tiles {
                let (fewest, owner) = ground.entry(tile).or_insert((deaths, section));
                // Walking back from a checkpoint saves none of the bodies that it took to get there.
                if deaths < *fewest && toll(&entries, *owner, section) < *fewest {
                    (*fewest, *owner) = (deaths, section);
                }
            }
            for (next, deaths) in spread.checkpoints {
                if !done.contains(&next) {
                    let from = section;
                    entries.entry(next).or_insert(Entry { from, deaths });
                    open.insert((so_far + deaths, next));
                }
            }
        }
        let mut ground = Vec::from_iter(ground);
        ground.sort_by_key(|(tile, _)| (tile.y, tile.x));
        let footing = |(tile, (deaths, _)): (Cell, (u32, usize))| Footing {
            place: self.terrain.to_world(tile.centre()).into(),
            bodies: Bodies::of(deaths),
        };
        Reach {
            ground: ground.into_iter().map(footing).collect(),
            counts_bodies: self.range.counts_bodies(),
        }
    }
}

/// The most deaths that any section takes on the way from one section to a later one.
fn toll(entries: &FxHashMap<usize, Entry>, from: usize, mut to: usize) -> u32 {
    let mut most = 0;
    while to != from
        && let Some(entry) = entries.get(&to)
    {
        (most, to) = (most.max(entry.deaths), entry.from);
    }
    most
}
