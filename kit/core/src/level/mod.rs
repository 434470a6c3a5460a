//! Naming levels, apart from where their files are.

mod mark;
mod order;
mod register;

pub use mark::{AssetId, Mark};
pub use order::{ORDER_FILE, Order};
pub use register::Register;

use crate::files::is_portable_name;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The folder, within the project, that holds one folder of levels for each mode.
pub const LEVELS_FOLDER: &str = "data/levels";

/// The largest level file that is read. A shipped level is under 1 MiB.
pub const MAX_LEVEL_BYTES: u64 = 64 << 20;

/// A level in [`LEVELS_FOLDER`], such as `maze/2_cellar`. It cannot name a file elsewhere.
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
        // Other systems go on reading the replays of levels that Windows could not have.
        let is_a_file = !cfg!(windows) || format!("{name}.rgs").split('/').all(is_portable_name);
        if stays_inside && is_a_file && !name.is_empty() {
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

/// What a level's records are kept under in the save. The [`Register`] gives it out, and it stays
/// the same whatever becomes of the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelKey(String);

impl LevelKey {
    /// What a level that is first seen there is usually given: its name, or a path elsewhere.
    pub fn of_path(path: &Path) -> Self {
        // On Windows, a file of the project's is reached with either kind of slash.
        let spelled = || match path.is_relative() {
            true => path.display().to_string().replace(MAIN_SEPARATOR, "/"),
            false => path.display().to_string(),
        };
        Self(LevelName::of_path(path).map_or_else(spelled, String::from))
    }

    /// The file that it was made from.
    fn first_file(&self) -> PathBuf {
        match self.0.ends_with(".rgs") {
            true => PathBuf::from(&self.0),
            false => LevelName(self.0.clone()).path(),
        }
    }
}

impl fmt::Display for LevelKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_back_to_its_file() {
        let path = Path::new("data/levels/maze/a.b.rgs");
        let name = LevelName::of_path(path).unwrap();
        assert_eq!(name.to_string(), "maze/a.b");
        assert_eq!(name.path(), path);
    }

    #[test]
    fn names_and_keys_have_forward_slashes_on_every_system() {
        let key = |parts: &[&str]| LevelKey::of_path(&parts.iter().collect::<PathBuf>()).0;
        assert_eq!(key(&["data", "levels", "maze", "a.rgs"]), "maze/a");
        assert_eq!(
            key(&["data/rooms", "cave", "a.rgs"]),
            "data/rooms/cave/a.rgs"
        );
    }

    #[test]
    fn on_windows_a_name_cannot_open_a_device_or_leave_by_a_backslash() {
        for name in ["maze/con", "maze/a:b", "C:a", r"..\..\a"] {
            let is_refused = LevelName::try_from(name.to_owned()).is_err();
            assert_eq!(is_refused, cfg!(windows), "{name}");
        }
    }

    #[test]
    fn a_name_cannot_leave_the_levels_folder() {
        for name in ["", "../ui/title", "/etc/passwd", "maze/../../x"] {
            assert!(LevelName::try_from(name.to_owned()).is_err(), "{name}");
        }
        assert_eq!(LevelName::of_path(Path::new("elsewhere/a.rgs")), None);
    }
}
