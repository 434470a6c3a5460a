use anyhow::Context;
use std::env;
use std::path::{Path, PathBuf};

/// The folder that holds `data/`. The engine finds assets only from the working directory.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// The working directory from before, which paths on the command line are relative to.
    caller: PathBuf,
}

/// Together they tell Keepsake's data folder from any other program's.
const MARKS: [&str; 2] = ["data/palette.png", "data/fonts/keepsake.ttf"];

fn at_or_above(start: &Path) -> Option<PathBuf> {
    let is_project = |folder: &&Path| MARKS.iter().all(|mark| folder.join(mark).is_file());
    start.ancestors().find(is_project).map(Path::to_path_buf)
}

impl Project {
    /// Moves into the project: the first one found at or above the working directory, the
    /// program, or the place where the program was built.
    pub fn enter() -> anyhow::Result<Self> {
        let root = Self::nearby().or_else(|| at_or_above(env!("CARGO_MANIFEST_DIR").as_ref()));
        Self::enter_at(
            &root.context(
                "Keepsake's data folder was not found; start it from the project's folder",
            )?,
        )
    }

    /// The one at or above the working directory, or else the program.
    pub fn nearby() -> Option<PathBuf> {
        let mut starts = [env::current_dir(), env::current_exe()]
            .into_iter()
            .flatten();
        starts.find_map(|start| at_or_above(&start))
    }

    pub fn enter_at(root: &Path) -> anyhow::Result<Self> {
        // One that has been deleted is no reason not to play.
        let caller = env::current_dir().unwrap_or_default();
        let root =
            (root.canonicalize()).with_context(|| format!("cannot enter {}", root.display()))?;
        env::set_current_dir(&root).with_context(|| format!("cannot enter {}", root.display()))?;
        Ok(Self { root, caller })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A path from the command line: relative to the project if it lies inside, else absolute.
    pub fn locate(&self, given: &Path) -> PathBuf {
        let path = self.caller.join(given);
        let real = path.canonicalize().ok();
        let inside = real
            .as_deref()
            .unwrap_or(&path)
            .strip_prefix(&self.root)
            .ok();
        inside
            .filter(|inside| inside.iter().next().is_some())
            .map_or_else(|| path.components().collect(), Path::to_path_buf)
    }
}
