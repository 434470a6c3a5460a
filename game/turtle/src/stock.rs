//! What a level gets from files that it does not name: its patterns, and the goals.

use crate::TurtleRun;
use crate::current::Sea;
use crate::goals::{GOALS_FILE, Goal};
use crate::pattern::{PATTERNS_FOLDER, Pattern};
use fyrox::graph::NodeMapping;
use fyrox::resource::model::Model;
use fyrox::scene::Scene;
use rules::run::Setup;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use sim::assets::Assets;
use sim::declared::{copy_of, copy_of_prefab};
use sim::mode::level_files;
use sim::problem::FileProblem;
use sim::scripts::prelude::*;
use sim::{Cast, Parts, scenes_in, scripts};
use std::path::{Path, PathBuf};
use turtle_rules::{Design, Waters};

/// The game adds this to a level's root as it reads the level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8a41f0d7-63c5-4b2e-a9d8-e07b35c6f219")]
#[visit(optional)]
pub struct Stock {
    /// The patterns of the level's current. The game fills this in.
    pub patterns: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The prefab of the goals. The game fills this in.
    pub goals: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// Whether its one pattern is being tried out.
    is_trial: bool,
    waters: Waters,
    /// Those that are fair in these waters, and the place of each among the patterns.
    designs: Vec<Design>,
    places: Vec<usize>,
    goals: Vec<turtle_rules::Goal>,
}

impl Stock {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub fn waters(&self) -> &Waters {
        &self.state.waters
    }

    pub(crate) fn designs(&self) -> &[Design] {
        &self.state.designs
    }

    /// By its place among the designs.
    pub(crate) fn prefab(&self, design: usize) -> Option<&ModelResource> {
        self.patterns.get(*self.state.places.get(design)?)?.as_ref()
    }

    pub fn goal_list(&self) -> &[turtle_rules::Goal] {
        &self.state.goals
    }

    /// Reads its prefabs for a run. For a pattern on trial, it gives the multiplier to keep to: the
    /// slowest on an even seed, and the fastest on an odd one.
    pub(crate) fn ready(&mut self, sea: Option<Sea>, seed: Seed) -> Option<f64> {
        let state = &mut *self.state;
        state.goals = self.goals.iter().flat_map(Goal::all_in).collect();
        state.waters = sea?.waters;
        let designs = (self.patterns.iter().enumerate())
            .filter_map(|(place, it)| Some((place, Pattern::design_of(it.as_ref()?)?)));
        let fair = designs.filter(|(_, it)| state.is_trial || state.waters.flaw(it).is_none());
        (state.places, state.designs) = fair.unzip();

        let design = state.designs.first_mut().filter(|_| state.is_trial)?;
        let speed = match seed.0 % 2 {
            0 => design.slowest.max(1.0),
            _ => state.waters.fastest(design).max(1.0),
        };
        (design.slowest, design.fastest) = (speed, speed);
        Some(speed)
    }

    fn add_to(mut self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem> {
        if rules::files::is_file(GOALS_FILE.as_ref()) {
            *self.goals = Some(assets.tiled_prefab(GOALS_FILE.as_ref())?);
        }
        let root = level.get_root();
        level[root].add_script(self);
        Ok(())
    }
}

/// The scenes in data/patterns that are `sea`'s, or that cannot be read.
pub fn patterns_of(
    assets: &Assets,
    sea: &Sea,
) -> Vec<(PathBuf, Result<ModelResource, FileProblem>)> {
    let is_its = |prefab: &ModelResource| {
        copy_of_prefab::<Pattern>(prefab)
            .is_some_and(|it| it.current.is_some() && *it.current == sea.prefab)
    };
    let read = scenes_in(PATTERNS_FOLDER).into_iter().map(|file| {
        let prefab = assets.tiled_prefab(&file);
        (file, prefab)
    });
    (read.filter(|(_, it)| it.as_ref().ok().is_none_or(is_its))).collect()
}

/// The first level that has the current which a pattern names.
pub fn sea_for(assets: &Assets, pattern: &Node) -> Option<(Scene, Sea)> {
    let current = copy_of::<Pattern>(pattern)?.current.take()?;
    level_files(&TurtleRun).into_iter().find_map(|file| {
        let scene = assets.scene(&file).ok()?;
        let sea = Sea::of(&scene.graph, scene.graph.get_root())?;
        (sea.prefab.as_ref() == Some(&current)).then_some((scene, sea))
    })
}

pub(crate) struct Supplies;

impl Parts for Supplies {
    fn files(&self) -> Vec<PathBuf> {
        let goals = Some(PathBuf::from(GOALS_FILE)).filter(|it| rules::files::is_file(it));
        (scenes_in(PATTERNS_FOLDER).into_iter().chain(goals)).collect()
    }

    fn add_all(&self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem> {
        let mut stock = Stock::default();
        if let Some(sea) = Sea::of(level, level.get_root()) {
            for (_, prefab) in patterns_of(assets, &sea) {
                stock.patterns.push(Some(prefab?));
            }
            // So that renaming a file changes no run.
            (stock.patterns).sort_by_key(|it| it.as_ref().map(|it| it.resource_uuid()));
        }
        stock.add_to(assets, level)
    }

    /// The goals decide nothing in a run, and a pattern on trial is the level's own file.
    fn cast(&self, level: &Graph, _seed: Seed) -> Cast {
        let Ok(stock) = Stock::of(level) else {
            return Cast::default();
        };
        let on_trial = stock.patterns.iter().filter(|_| stock.state.is_trial);
        Cast {
            left_out: Vec::from_iter((*stock.goals).clone()),
            parts: on_trial.flatten().cloned().collect(),
            ..Cast::default()
        }
    }

    fn is_part(&self, root: &Node) -> bool {
        copy_of::<Pattern>(root).is_some()
    }

    /// The pattern's own sea takes the place of the first.
    fn add_only(
        &self,
        assets: &Assets,
        level: &mut Graph,
        part: &Graph,
        file: &Path,
    ) -> Result<(), FileProblem> {
        let (scene, _) = sea_for(assets, &part[part.get_root()])
            .ok_or_else(|| FileProblem::new(file, "no level has the Current that it names"))?;
        *level = scene.graph;
        // One that is elsewhere, as in a replay, cannot be asked of the engine.
        let prefab = match file.starts_with(PATTERNS_FOLDER) {
            true => assets.tiled_prefab(file)?,
            false => {
                let (mut scene, root) = (Scene::new(), part.get_root());
                (scene.graph, _) = part.clone_ex(
                    root,
                    true,
                    &mut |_, _| true,
                    &mut |_, _| {},
                    &mut |_, _, _| {},
                );
                scene.graph.update_hierarchical_data();
                ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
            }
        };
        let mut stock = Stock::default();
        (*stock.patterns, stock.state.is_trial) = (vec![Some(prefab)], true);
        stock.add_to(assets, level)
    }

    fn aim(&self, _level: &Graph, _setup: &mut Setup) -> Result<(), String> {
        Ok(())
    }
}

impl Declared for Stock {}

impl ScriptTrait for Stock {}
