//! Which pieces a run draws on: a day has its season's, and any other seed all that there are.

use super::piece::{PIECES_FOLDER, Piece};
use fyrox::graph::NodeMapping;
use fyrox::resource::model::Model;
use fyrox::scene::Scene;
use gauntlet_rules::descent::Card;
use rules::day::Day;
use rules::run::Setup;
use rules::seed::Seed;
use sim::assets::Assets;
use sim::declared::copy_of;
use sim::problem::FileProblem;
use sim::scripts::prelude::*;
use sim::{Cast, Parts, scenes_in, scripts};
use std::path::{Path, PathBuf};

/// On a node of the Descent, lists the pieces of the daily corridors from one day on. To change
/// them, duplicate the latest season and give the copy a day that is still to come.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6d2f53-7b1e-4a98-8e24-5f93a7d1c603")]
#[visit(optional)]
pub struct Season {
    /// Such as 2027-03-01. It lasts until the next season begins.
    pub first_day: InheritableVariable<String>,
    /// Drag them in from data/pieces. Their order does not matter.
    pub pieces: InheritableVariable<Vec<Option<ModelResource>>>,
}

impl Season {
    /// `None` if that is no date.
    pub fn begins(&self) -> Option<Day> {
        self.first_day.trim().to_owned().try_into().ok()
    }
}

/// The game adds this to the Descent's root as it reads the level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6d2f53-7b1e-4a98-8e24-5f93a7d1c604")]
#[visit(optional)]
pub struct Stock {
    /// All that are in data/pieces. The game fills this in.
    pub pieces: InheritableVariable<Vec<Option<ModelResource>>>,
    /// Whether its one piece is being tried out. The game fills this in.
    pub is_trial: InheritableVariable<bool>,
}

/// The pieces of one run.
pub struct Deck {
    pub prefabs: Vec<ModelResource>,
    pub is_trial: bool,
}

impl Deck {
    pub fn of(level: &Graph, seed: Seed) -> Self {
        let stock = scripts::of::<Stock>(level, level.get_root()).ok();
        let is_trial = stock.is_some_and(|it| *it.is_trial);
        let day = Day::of_seed(seed).filter(|_| !is_trial);
        let seasons = scripts::all::<Season>(level).map(|(_, it)| it);
        let begun = seasons.filter(|it| it.begins().is_some() && it.begins() <= day);
        let season = begun.max_by_key(|it| it.begins());
        let pieces = season.map(|it| &it.pieces).or(stock.map(|it| &it.pieces));
        Self {
            prefabs: Vec::from_iter(pieces.iter().flat_map(|it| it.iter().flatten().cloned())),
            is_trial,
        }
    }

    /// Of those that have no flaw.
    pub fn cards(&self) -> Vec<Card> {
        self.prefabs.iter().flat_map(Piece::card_of).collect()
    }

    pub(super) fn with_id(&self, id: &str) -> Option<ModelResource> {
        let mut prefabs = self.prefabs.iter();
        (prefabs.find(|it| it.resource_uuid().to_string() == id)).cloned()
    }
}

pub(super) struct Supplies;

impl Supplies {
    fn add(level: &mut Graph, pieces: Vec<Option<ModelResource>>, is_trial: bool) {
        let (root, pieces, is_trial) = (level.get_root(), pieces.into(), is_trial.into());
        level[root].add_script(Stock { pieces, is_trial });
    }
}

impl Parts for Supplies {
    fn files(&self) -> Vec<PathBuf> {
        scenes_in(PIECES_FOLDER)
    }

    fn add_all(&self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem> {
        let mut pieces = Vec::new();
        for file in self.files() {
            pieces.push(Some(assets.tiled_prefab(&file)?));
        }
        Self::add(level, pieces, false);
        Ok(())
    }

    fn cast(&self, level: &Graph, seed: Seed) -> Cast {
        let deck = Deck::of(level, seed);
        let seasons = scripts::all::<Season>(level).map(|(_, it)| &it.pieces);
        let lists = seasons.chain(scripts::all::<Stock>(level).map(|(_, it)| &it.pieces));
        let all = lists.flat_map(|it| it.iter().flatten());
        Cast {
            left_out: all
                .filter(|it| !deck.prefabs.contains(it))
                .cloned()
                .collect(),
            // A piece on trial is the level's own file.
            parts: Vec::from_iter(deck.prefabs.first().filter(|_| deck.is_trial).cloned()),
            ..Cast::default()
        }
    }

    fn is_part(&self, root: &Node) -> bool {
        copy_of::<Piece>(root).is_some()
    }

    fn add_only(
        &self,
        _: &Assets,
        level: &mut Graph,
        part: &Graph,
        _: &Path,
    ) -> Result<(), FileProblem> {
        let mut scene = Scene::new();
        (scene.graph, _) = part.clone_ex(
            part.get_root(),
            true,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        scene.graph.update_hierarchical_data();
        let prefab = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene));
        Self::add(level, vec![Some(prefab)], true);
        Ok(())
    }

    fn aim(&self, _level: &Graph, _setup: &mut Setup) -> Result<(), String> {
        Ok(())
    }
}

impl Declared for Season {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }
}

impl ScriptTrait for Season {}

impl Declared for Stock {}

impl ScriptTrait for Stock {}
