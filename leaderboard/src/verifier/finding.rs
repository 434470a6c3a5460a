//! What a verifier's report means for a run.

use rules::leaderboard::{RankedBy, Verification};
use rules::replay::{Change, Split};
use rules::run::Outcome;
use rules::tick::as_clock;

pub enum Finding {
    /// The time, the score and the splits are the verifier's, whatever the replay claims.
    Clear {
        ticks: u32,
        score: u64,
        splits: Vec<Split>,
    },
    /// With the reason.
    Unsound(String),
    /// It plays differently here, but this is not the release that it was recorded on.
    OtherRelease(Vec<Change>),
}

/// A run that plays to the result that it claims is a clear, whichever release it names.
pub fn finding(played: Verification, by: RankedBy) -> Finding {
    if !played.verified && !played.changed.is_empty() {
        return Finding::OtherRelease(played.changed);
    }
    Finding::Unsound(match played.diverges_at {
        Some(tick) => format!(
            "Its inputs play out differently by {} (tick {tick}).",
            as_clock(tick)
        ),
        None if !played.verified => "Its inputs do not give the result that it claims.".into(),
        None if by.is_time() && played.result.outcome != Outcome::Cleared => {
            "It does not clear the dungeon.".into()
        }
        None => {
            return Finding::Clear {
                ticks: played.result.ticks,
                score: played.result.score,
                splits: played.splits,
            };
        }
    })
}
