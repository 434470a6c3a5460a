//! What the verifier's report means for a run.

use crate::store::Verdict;
use rules::leaderboard::Verification;
use rules::run::Outcome;
use rules::tick::as_clock;

/// The time and the splits are the verifier's, whatever the replay claims.
pub fn verdict(played: Verification) -> Verdict {
    let changes: Vec<_> = played.changed.iter().map(ToString::to_string).collect();
    Verdict::Refused(match played.diverges_at {
        _ if !changes.is_empty() => format!(
            "The server's game differs from yours in {}.",
            changes.join(" and ")
        ),
        Some(tick) => format!(
            "Its inputs play out differently by {} (tick {tick}).",
            as_clock(tick)
        ),
        None if !played.verified => "Its inputs do not give the result that it claims.".into(),
        None if played.result.outcome != Outcome::Cleared => {
            "It does not clear the dungeon.".into()
        }
        None => {
            return Verdict::Sound {
                ticks: played.result.ticks,
                splits: played.splits,
            };
        }
    })
}
