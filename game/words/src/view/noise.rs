//! What the board sounds like.

use serde::{Deserialize, Serialize};

/// Each has a field for its effect prefab in the level's Words Show script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Noise {
    Focus,
    Pick,
    PutBack,
    Refused,
    Refresh,
    Letter,
    Ping,
    Multiply,
    Coin,
    Take,
    Upgrade,
    Shatter,
    RoundWon,
    LifeLost,
    RunWon,
}
