//! A mode's own part of the save, which the kit holds without knowing its type.

use crate::level::LevelKey;
use crate::perk::PerkId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::any::Any;
use std::fmt::Debug;

/// Give its fields no defaults, so that a damaged key is noticed instead of resetting what it held.
pub trait SavePart:
    Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Its key in the file.
    const KEY: &'static str;

    /// Goes up with each change to its fields, or an older game would drop the new ones. In a file
    /// of version 3 or earlier, every part has the file's version.
    const VERSION: u64;

    /// Such a file does not list its parts. From this version on, it is damaged without this one.
    const REQUIRED_SINCE: Option<u64> = None;

    /// It is kept as data, so that it can be applied to whatever is on the disk by the time it is
    /// written.
    type Change: Serialize + DeserializeOwned;

    fn apply(&mut self, change: &Self::Change);

    /// Brings the JSON of an earlier version up to date. `None` if it is damaged.
    fn migrate(_version: u64, _part: &mut Value) -> Option<()> {
        Some(())
    }

    /// Whether the player has come across this perk of its mode, for a collection to show.
    fn has_found(&self, _perk: &PerkId) -> bool {
        false
    }

    /// The levels that it has records of, for a file of version 2 or earlier.
    fn levels(&self) -> Vec<LevelKey> {
        Vec::new()
    }
}

/// A [`SavePart`]'s type, as a value.
#[derive(Clone, Copy, Debug)]
pub struct SaveFormat {
    pub(super) key: &'static str,
    pub(super) version: u64,
    pub(super) required_since: Option<u64>,
    pub(super) fresh: fn() -> Box<dyn AnyPart>,
    pub(super) read: fn(u64, Value) -> Option<Box<dyn AnyPart>>,
}

impl SaveFormat {
    pub const fn of<P: SavePart>() -> Self {
        Self {
            key: P::KEY,
            version: P::VERSION,
            required_since: P::REQUIRED_SINCE,
            fresh: || Box::new(P::default()),
            read: |version, mut json| {
                if version < P::VERSION {
                    P::migrate(version, &mut json)?;
                }
                Some(Box::new(P::deserialize(json).ok()?))
            },
        }
    }
}

pub(super) trait AnyPart: Any + Debug + Send + Sync {
    fn format(&self) -> SaveFormat;
    fn apply_json(&mut self, change: &Value);
    fn to_json(&self) -> serde_json::Result<Value>;
    fn level_keys(&self) -> Vec<LevelKey>;
    fn knows_perk(&self, perk: &PerkId) -> bool;
    fn boxed_clone(&self) -> Box<dyn AnyPart>;
    fn equals(&self, other: &dyn AnyPart) -> bool;
}

impl<P: SavePart> AnyPart for P {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<P>()
    }

    fn apply_json(&mut self, change: &Value) {
        if let Ok(change) = P::Change::deserialize(change) {
            self.apply(&change);
        }
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }

    fn level_keys(&self) -> Vec<LevelKey> {
        self.levels()
    }

    fn knows_perk(&self, perk: &PerkId) -> bool {
        self.has_found(perk)
    }

    fn boxed_clone(&self) -> Box<dyn AnyPart> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn AnyPart) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

impl Clone for Box<dyn AnyPart> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

impl PartialEq for dyn AnyPart {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}
