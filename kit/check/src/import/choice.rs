//! What each kind of tile or object in a source becomes.

use crate::palette::{Palette, prefab_file};
use rules::sketch::Mark;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Choice {
    /// It is solid, and keeps its picture.
    Wall,
    /// It is only drawn, if it has a picture.
    Picture,
    Nothing,
    /// Such as `maze/saw`, in place of its own picture.
    Prefab(String),
}

/// The designer's own, by the kind's name.
pub type Choices = BTreeMap<String, Choice>;

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wall => "wall",
            Self::Picture => "picture",
            Self::Nothing => "nothing",
            Self::Prefab(prefab) => prefab,
        })
    }
}

impl From<String> for Choice {
    fn from(text: String) -> Self {
        let mut plain = [Self::Wall, Self::Picture, Self::Nothing].into_iter();
        (plain.find(|it| it.to_string() == text)).unwrap_or(Self::Prefab(text))
    }
}

impl From<Choice> for String {
    fn from(choice: Choice) -> Self {
        choice.to_string()
    }
}

impl Choice {
    /// All that a mode's levels can take.
    pub fn offered(palette: &Palette) -> Vec<Self> {
        // Its template has those that no sketch draws, such as the camera.
        let is_given = |prefab: &String| {
            palette.parts.iter().any(|it| it.prefab == prefab)
                && palette.marks.iter().all(|it| it.1 != prefab)
        };
        let folder = prefab_file("any").with_file_name("");
        let prefabs = palette.prefabs().into_iter().filter_map(|file| {
            let inside = file.strip_prefix(&folder).ok()?.with_extension("");
            Some(inside.to_str()?.replace('\\', "/")).filter(|it| !is_given(it))
        });
        let plain = [Self::Wall, Self::Picture, Self::Nothing];
        plain.into_iter().chain(prefabs.map(Self::Prefab)).collect()
    }

    pub(super) fn of_mark(palette: &Palette, mark: Mark) -> Option<Self> {
        let found = palette.marks.iter().find(|it| it.0 == mark);
        found.map(|it| Self::Prefab(it.1.into()))
    }

    /// Whether it is a prefab whose file has this name, such as `saw`.
    pub fn is_called(&self, name: &str) -> bool {
        matches!(self, Self::Prefab(it) if it.rsplit('/').next() == Some(name))
    }
}
