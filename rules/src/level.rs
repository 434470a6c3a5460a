//! Naming levels, apart from where their files are.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Component, Path, PathBuf};

/// The folder, within the project, that holds one folder of levels for each mode.
pub const LEVELS_FOLDER: &str = "data/levels";

/// The largest level file that is read. A shipped level is under 1 MiB.
pub const MAX_LEVEL_BYTES: u64 = 64 << 20;

/// A level in [`LEVELS_FOLDER`], such as `gauntlet/1_long_hall`. It cannot name a file elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct LevelName(String);

impl LevelName {
    /// The name of the level at `path`, which is relative to the project.
    pub fn of_path(path: &Path) -> Option<Self> {
        let inside = path.strip_prefix(LEVELS_FOLDER).ok()?;
        let parts: Option<Vec<_>> = inside.iter().map(|part| part.to_str()).collect();
        Self::try_from(parts?.join("/").strip_suffix(".rgs")?.to_owned()).ok()
    }

    /// Its file, relative to the project.
    pub fn path(&self) -> PathBuf {
        Path::new(LEVELS_FOLDER).join(format!("{}.rgs", self.0))
    }
}

impl TryFrom<String> for LevelName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let stays_inside = Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && !name.is_empty() {
            Ok(Self(name))
        } else {
            Err(format!(
                "{name:?} is not the name of a level in {LEVELS_FOLDER}"
            ))
        }
    }
}

impl From<LevelName> for String {
    fn from(name: LevelName) -> Self {
        name.0
    }
}

impl fmt::Display for LevelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What a level's records are kept under in the save: its name, or the path of a level elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelKey(String);

impl LevelKey {
    pub fn of_path(path: &Path) -> Self {
        Self(LevelName::of_path(path).map_or_else(|| path.display().to_string(), String::from))
    }

    /// The file that it was made from.
    pub fn path(&self) -> PathBuf {
        match self.0.ends_with(".rgs") {
            true => PathBuf::from(&self.0),
            false => LevelName(self.0.clone()).path(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_back_to_its_file() {
        let path = Path::new("data/levels/gauntlet/a.b.rgs");
        let name = LevelName::of_path(path).unwrap();
        assert_eq!(name.to_string(), "gauntlet/a.b");
        assert_eq!(name.path(), path);
    }

    #[test]
    fn a_name_cannot_leave_the_levels_folder() {
        for name in ["", "../ui/title", "/etc/passwd", "gauntlet/../../x"] {
            assert!(LevelName::try_from(name.to_owned()).is_err(), "{name}");
        }
        assert_eq!(LevelName::of_path(Path::new("elsewhere/a.rgs")), None);
    }
}
