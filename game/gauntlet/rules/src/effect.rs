//! What a perk did, for the HUD to show.

use rules::perk::{Factor, SelfEffect};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Times(Factor),
    Coins(i64),
    Hearts(i64),
    Shields(i64),
    NearMisses(i64),
    /// A hit takes no heart.
    Blocked,
    /// Nothing hurts the hero for a while.
    Safe,
    /// Hazards are destroyed.
    Smash,
    /// It has changed one of the hero's numbers.
    Rule,
    /// Its count has changed to this.
    Count(u64),
    /// It has made a note for later.
    Noted,
    UsedUp,
}

impl From<SelfEffect> for Effect {
    fn from(effect: SelfEffect) -> Self {
        match effect {
            SelfEffect::Count(count) => Self::Count(count),
            SelfEffect::Noted => Self::Noted,
            SelfEffect::UsedUp => Self::UsedUp,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counted = |count: i64, one: &str, many: &str| {
            write!(f, "{count:+} {}", if count.abs() == 1 { one } else { many })
        };
        match *self {
            Self::Coins(count) => counted(count, "coin", "coins"),
            Self::Hearts(count) => counted(count, "heart", "hearts"),
            Self::Shields(count) => counted(count, "shield", "shields"),
            Self::NearMisses(count) => counted(count, "near miss", "near misses"),
            Self::Blocked => write!(f, "blocked"),
            Self::Safe => write!(f, "safe"),
            Self::Smash => write!(f, "smash"),
            Self::Times(factor) => write!(f, "×{factor}"),
            Self::Rule => write!(f, "rule bent"),
            Self::Count(count) => write!(f, "now {count}"),
            Self::Noted => write!(f, "noted"),
            Self::UsedUp => write!(f, "used up"),
        }
    }
}
