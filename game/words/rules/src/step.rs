//! The record of a move, for showing it step by step.

use super::Effect;
use rules::perk::Fired;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Game,
    /// The word's tile at this index.
    Letter(usize),
    Length,
    Modifier(Fired),
    /// A gift or an upgrade.
    Item(Fired),
    /// The hand had no word in it.
    FreeRedraw,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub source: Source,
    pub effect: Effect,
    /// The running score after it, while a word is scored.
    pub score: Option<u64>,
}

impl Step {
    /// Whether the modifier in that slot took it.
    pub fn is_from_slot(&self, slot: usize) -> bool {
        matches!(&self.source, Source::Modifier(perk) if perk.slot == slot)
    }
}
