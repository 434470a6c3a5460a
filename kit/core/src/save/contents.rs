//! What a save holds, and the changes that can be made to it.

use super::part::{AnyPart, SaveFormat, SavePart};
use crate::level::{LevelKey, Mark, Register};
use crate::perk::PerkId;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::any::Any;
use std::collections::BTreeMap;

/// The part of a mode that this build lacks. It is written back as it was found.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct StrangePart {
    pub version: u64,
    pub json: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub levels: Register,
    pub(super) parts: BTreeMap<&'static str, Box<dyn AnyPart>>,
    pub(super) strange_parts: BTreeMap<String, StrangePart>,
}

/// A change is kept as data, so that it can be applied to whatever is on the disk by the time it
/// is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A level is about to be played, in this file.
    Seen(LevelKey, Mark),
    /// Made by [`Change::of`].
    Part { key: String, change: Value },
    /// Forgets every mode's progress.
    Reset,
    /// Puts the save with this text in its place.
    Load(String),
}

impl Change {
    /// # Panics
    /// If the change has no JSON form, as a map whose keys are not text has none.
    pub fn of<P: SavePart>(change: &P::Change) -> Self {
        Self::Part {
            key: P::KEY.into(),
            change: serde_json::to_value(change).expect("a change can be written as JSON"),
        }
    }

    pub fn load(other: &Save) -> serde_json::Result<Self> {
        Ok(Self::Load(
            String::from_utf8_lossy(&other.to_json()?).into(),
        ))
    }

    /// `None` unless it is a change to that part.
    pub fn to<P: SavePart>(&self) -> Option<P::Change> {
        match self {
            Self::Part { key, change } if key == P::KEY => P::Change::deserialize(change).ok(),
            _ => None,
        }
    }
}

impl Save {
    /// A newcomer's.
    pub fn new(formats: &[SaveFormat]) -> Self {
        Self {
            levels: Register::default(),
            parts: formats.iter().map(|it| (it.key, (it.fresh)())).collect(),
            strange_parts: BTreeMap::new(),
        }
    }

    pub(super) fn formats(&self) -> Vec<SaveFormat> {
        self.parts.values().map(|part| part.format()).collect()
    }

    /// # Panics
    /// If no mode has named `P` as its part.
    pub fn part<P: SavePart>(&self) -> &P {
        let part = self
            .parts
            .get(P::KEY)
            .and_then(|it| (&**it as &dyn Any).downcast_ref());
        part.unwrap_or_else(|| panic!("no mode keeps {} in the save", P::KEY))
    }

    pub fn part_mut<P: SavePart>(&mut self) -> &mut P {
        let part = self
            .parts
            .get_mut(P::KEY)
            .and_then(|it| (&mut **it as &mut dyn Any).downcast_mut());
        part.unwrap_or_else(|| panic!("no mode keeps {} in the save", P::KEY))
    }

    /// In any mode.
    pub fn has_found(&self, perk: &PerkId) -> bool {
        self.parts.values().any(|part| part.knows_perk(perk))
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            // The player's replays stay, and find their levels' bests through the register.
            Change::Reset => {
                *self = Self {
                    levels: std::mem::take(&mut self.levels),
                    ..Self::new(&self.formats())
                }
            }
            Change::Load(text) => {
                if let Ok(other) = Self::parse(text.as_bytes(), &self.formats()) {
                    *self = other;
                }
            }
            Change::Seen(level, mark) => self.levels.note(level, mark),
            Change::Part { key, change } => {
                if let Some(part) = self.parts.get_mut(&**key) {
                    part.apply_json(change);
                }
            }
        }
    }
}
