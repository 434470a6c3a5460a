//! Levels that are assembled from prefabs which are found by listing a folder.

use super::Digests;
use crate::assets::Assets;
use crate::problem::FileProblem;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{graph::Graph, node::Node};
use rules::run::Setup;
use rules::seed::Seed;
use std::path::{Path, PathBuf};

/// The scene files directly in a folder, sorted. A folder that cannot be read has none.
pub fn scenes_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files = rules::files::listing(folder.as_ref());
    files.retain(|file| file.extension() == Some("rgs".as_ref()));
    files
}

/// Which of a level's parts a seed draws on.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// The prefabs that the level holds only for other seeds.
    pub left_out: Vec<ModelResource>,
    /// The parts that it draws on, which need not have files.
    pub parts: Vec<ModelResource>,
    /// Theirs, with the names that they draw their lots with.
    pub digests: Digests,
    /// Its other files, folder by folder.
    pub folders: Vec<Digests>,
}

/// How a mode finds the parts of its levels.
pub trait Parts {
    /// In the same order on every machine.
    fn files(&self) -> Vec<PathBuf>;

    /// Gives a level that has just been read all of its parts.
    fn add_all(&self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem>;

    fn cast(&self, level: &Graph, seed: Seed) -> Cast;

    /// Whether a scene with this root is a part. It can then be played in the mode's first level.
    fn is_part(&self, root: &Node) -> bool;

    /// Gives a level just the part in `file`.
    fn add_only(
        &self,
        assets: &Assets,
        level: &mut Graph,
        part: &Graph,
        file: &Path,
    ) -> Result<(), FileProblem>;

    /// Makes a run of a level that has just one part a run of that part.
    fn aim(&self, level: &Graph, setup: &mut Setup) -> Result<(), String>;
}
