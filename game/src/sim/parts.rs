//! Levels that are assembled from prefabs which are found by listing a folder.

use crate::assets::{Assets, FileProblem};
use fyrox::scene::{graph::Graph, node::Node};
use rules::run::Setup;
use std::path::{Path, PathBuf};

/// The scene files directly in a folder, sorted. A folder that cannot be read has none.
pub fn scenes_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files = rules::files::listing(folder.as_ref());
    files.retain(|file| file.extension() == Some("rgs".as_ref()));
    files
}

/// How a mode finds the parts of its levels.
pub trait Parts {
    /// In the same order on every machine.
    fn files(&self) -> Vec<PathBuf>;

    /// Gives a level that has just been read all of its parts.
    fn add_all(&self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem>;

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
