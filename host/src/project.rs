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

impl Project {
    /// Moves into the project: the first one found at or above the working directory, the
    /// program, or the place where the program was built.
    pub fn enter() -> anyhow::Result<Self> {
        let caller = env::current_dir().context("the working directory cannot be read")?;
        let starts = [
            caller.clone(),
            env::current_exe().unwrap_or_default(),
            env!("CARGO_MANIFEST_DIR").into(),
        ];
        let root = starts
            .iter()
            .flat_map(|start| start.ancestors())
            .find(|folder| folder.join("data/palette.png").is_file())
            .context("Keepsake's data folder was not found; start it from the project's folder")?
            .canonicalize()?;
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
