//! What a perk or a rule did, for showing step by step.

use super::Letter;
use rules::perk::{Factor, SelfEffect};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Points(i64),
    Times(Factor),
    Coins(i64),
    Lives(i64),
    Plays(i64),
    Refreshes(i64),
    Target(i64),
    /// Points for the round that are no word's.
    RoundPoints(i64),
    FreePicks(i64),
    FreeRerolls(i64),
    TileAdded(Letter),
    TileChanged(Letter),
    TileDestroyed(Letter),
    /// Into the hand, from the bag or from the word.
    TileDrawn(Letter),
    TileDiscarded(Letter),
    /// A letter is scored once more.
    Again,
    /// It has changed a rule.
    Rule,
    /// Its count has changed to this.
    Count(u64),
    /// It has made a note for later.
    Noted,
    UsedUp,
    UpgradeUses(i64),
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
            Self::Lives(count) => counted(count, "life", "lives"),
            Self::Plays(count) => counted(count, "play", "plays"),
            Self::Refreshes(count) => counted(count, "refresh", "refreshes"),
            Self::FreePicks(count) => counted(count, "pick", "picks"),
            Self::FreeRerolls(count) => counted(count, "reroll", "rerolls"),
            Self::UpgradeUses(count) => counted(count, "use", "uses"),
            Self::Target(points) => write!(f, "target {points:+}"),
            Self::RoundPoints(points) => write!(f, "round {points:+}"),
            Self::Points(points) => write!(f, "{points:+}"),
            Self::Times(factor) => write!(f, "×{factor}"),
            Self::TileAdded(letter) => write!(f, "new {letter}"),
            Self::TileChanged(letter) => write!(f, "{letter} changed"),
            Self::TileDestroyed(letter) => write!(f, "{letter} destroyed"),
            Self::TileDrawn(letter) => write!(f, "{letter} to hand"),
            Self::TileDiscarded(letter) => write!(f, "{letter} away"),
            Self::Again => write!(f, "again"),
            Self::Rule => write!(f, "rule bent"),
            Self::Count(count) => write!(f, "now {count}"),
            Self::Noted => write!(f, "noted"),
            Self::UsedUp => write!(f, "used up"),
        }
    }
}
