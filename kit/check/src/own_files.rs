//! Files that only one mode reads, such as a list of riddles.

use rules::level::{LEVELS_FOLDER, ORDER_FILE, Order};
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

/// The files that hold the order of each mode's levels.
pub struct LevelOrders;

impl OwnFiles for LevelOrders {
    fn owns(&self, file: &Path) -> bool {
        file.starts_with(LEVELS_FOLDER) && file.ends_with(ORDER_FILE)
    }

    fn problems(&self, file: &Path, _: &Assets) -> Result<Vec<String>, FileProblem> {
        let order = Order::read(file.parent().unwrap_or(file));
        let order = order.map_err(|error| FileProblem::new(file, error))?;
        let problem =
            |line| format!("Line {line} names no level's .rgs file. Mend it or delete it.");
        Ok(order.strange_lines.into_iter().map(problem).collect())
    }
}
