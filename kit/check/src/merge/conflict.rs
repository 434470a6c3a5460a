//! What a merge cannot settle.

use super::three::Side;
use rules::grid::Cell;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// `None` if it is about the scene as a whole.
    pub place: Option<Cell>,
    /// A thing, one of its fields, or a tile map.
    pub subject: String,
    pub dispute: Dispute,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dispute {
    /// Each side has a value of its own.
    Differs { ours: String, theirs: String },
    /// With what the other side did, such as "changed it". It stays.
    Deleted { by: Side, other: String },
    /// One side put it where the other has moved the level away from, by so many tiles.
    LeftBehind { by: Side, shift: Cell },
    /// The sides have no version in common.
    Unrelated,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place {
            write!(f, "at {place}: ")?;
        }
        write!(f, "{}: ", self.subject)?;
        match &self.dispute {
            Dispute::Differs { ours, theirs } => {
                write!(f, "ours has {ours}, and theirs has {theirs}.")
            }
            Dispute::Deleted { by, other } => write!(
                f,
                "{} deleted it, and {} {other}. It is kept.",
                by.name(),
                by.other().name()
            ),
            Dispute::LeftBehind { by, shift } => write!(
                f,
                "{} changed this place, and {} moved the ground around it by {}. The change has not moved along.",
                by.other().name(),
                by.name(),
                shift
            ),
            Dispute::Unrelated => write!(f, "each side has made a file of this name."),
        }
    }
}
