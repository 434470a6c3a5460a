//! Files that only one mode reads, such as a list of riddles.

use sim::assets::Assets;
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};

/// What `check` needs in order to vouch for them. They are no resources, and have no `.meta` file.
pub trait OwnFiles: Sync {
    fn owns(&self, file: &Path) -> bool;

    /// Each in a sentence. It is an error if the file cannot be read at all.
    fn problems(&self, file: &Path, assets: &Assets) -> Result<Vec<String>, FileProblem>;

    /// Those that must be there, though no other file refers to them.
    fn required(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// What to say of a scene with no palette, if it lies where only the mode's pieces belong.
    fn stray_scene(&self, _file: &Path) -> Option<&'static str> {
        None
    }
}
