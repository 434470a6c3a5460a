//! What the editor draws.

use rules::playtest::Place;
use serde::{Deserialize, Serialize};

/// The fewest that were found to do, since the last checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bodies {
    None,
    One,
    More,
}

impl Bodies {
    pub(super) fn of(deaths: u32) -> Self {
        match deaths {
            0 => Self::None,
            1 => Self::One,
            _ => Self::More,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    /// The centre of the open tile that the hero stands in.
    pub place: Place,
    pub bodies: Bodies,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// No way was found to any other ground.
    pub ground: Vec<Footing>,
    /// If not, ground is only reached or not.
    pub counts_bodies: bool,
}
