//! What a good clear wins.

use serde::{Deserialize, Serialize};

/// The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn title(self) -> &'static str {
        ["Bronze", "Silver", "Gold"][self as usize]
    }
}
