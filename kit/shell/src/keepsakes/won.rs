//! The shelf's part of the save.

use rules::save::SavePart;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A keepsake stays here whatever becomes of its goal, its measure or its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Won {
    /// Each one's [`id`](super::Keepsake::id).
    pub won: BTreeSet<String>,
}

impl SavePart for Won {
    const KEY: &'static str = "keepsakes";
    const VERSION: u64 = 1;

    type Change = Vec<String>;

    fn apply(&mut self, ids: &Vec<String>) {
        self.won.extend(ids.iter().cloned());
    }
}
