//! What stands between a party and a key. Places are in the room's tiles, rightwards and upwards.

mod chase;
mod shuffle;

pub use chase::{Chase, ChaseTerms};
pub use shuffle::{Shuffle, ShuffleTerms};

use rules::grid::Cell;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChallengeKind {
    Chase,
    Shuffle,
    Guards,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Challenge {
    /// The key flits about the room.
    Chase(Chase),
    /// The key hides in one of three chests.
    Shuffle(Shuffle),
    /// One wave of enemies, which the fight runs.
    Guards,
}

/// A hero who is on its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seeker {
    pub place: [f32; 2],
    pub is_striking: bool,
}

impl Seeker {
    fn distance_to(self, cell: Cell) -> f32 {
        let ([x, y], [own_x, own_y]) = (cell.centre(), self.place);
        ((x - own_x) * (x - own_x) + (y - own_y) * (y - own_y)).sqrt()
    }
}

/// What a tick of a challenge has brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Gained,
    Lost,
    Won,
}

/// A share of the way from one cell to another, on an arc that is `rise` tiles high.
fn on_arc(from: Cell, to: Cell, share: f32, rise: f32) -> [f32; 2] {
    let ([x, y], [to_x, to_y], share) = (from.centre(), to.centre(), share.min(1.0));
    let lift = 4.0 * rise * share * (1.0 - share);
    [x + (to_x - x) * share, y + (to_y - y) * share + lift]
}
