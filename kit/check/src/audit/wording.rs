//! The clear check's results in plain words, the same on the command line and in the editor.

use rules::finding::{Certainty, Finding, FindingKind, Spot, Stopped};
use rules::playtest::Place;
use rules::proof::{Answer, Prover};
use rules::tick::TICK_SECONDS;

/// Adding zero turns -0.0 into 0.0.
fn whole(tiles: f32) -> f32 {
    tiles.round() + 0.0
}

pub(super) fn at(place: Option<Place>) -> String {
    place.map_or_else(String::new, |[x, y]| {
        format!(" at {}, {}", whole(x), whole(y))
    })
}

/// An answer in a sentence or two.
pub fn in_words(answer: &Answer) -> String {
    match answer {
        Answer::Cleared { by, replay } => {
            let who = if *by == Prover::Bot {
                "the bot"
            } else {
                "a recorded run"
            };
            let deaths = match replay.result.deaths {
                0 => "no deaths".into(),
                1 => "1 death".into(),
                deaths => format!("{deaths} deaths"),
            };
            let seconds = replay.result.ticks as f32 * TICK_SECONDS;
            format!("Cleared by {who} in {seconds:.1} s, with {deaths}.")
        }
        Answer::Impossible { reason, place, .. } => format!("Impossible{}. {reason}", at(*place)),
        Answer::NotFound {
            stuck_at,
            unsure,
            stopped,
            ..
        } => {
            let (what, advice) = match stopped {
                Stopped::Time => ("Time ran out with the bot", "Give it more seconds"),
                Stopped::Stuck => ("The bot got stuck", "Make that part easier"),
            };
            let advice = match unsure {
                Some(unsure) => format!("{unsure} Clear"),
                None => format!("{advice}, or clear"),
            };
            let place = at(Some(*stuck_at));
            format!("No way found. {what}{place}. {advice} the level yourself.")
        }
    }
}

pub fn name_of(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::DeathLoop => "Death loop",
        FindingKind::DeadEnd => "Dead end",
        FindingKind::OutOfReach => "Out of reach",
        FindingKind::Par => "Par",
        FindingKind::Shortcut => "Shortcut",
    }
}

pub fn certainty_in_words(certainty: Certainty) -> &'static str {
    match certainty {
        Certainty::Certain => "certain",
        Certainty::NotFound => "not found, so not certain",
    }
}

/// As in "Dead end at -12, 3 (certain): " and its message.
pub(super) fn finding_in_words(finding: &Finding) -> String {
    let certainty = certainty_in_words(finding.certainty);
    let (name, place) = (name_of(finding.kind), at(Some(finding.place)));
    format!("{name}{place} ({certainty}): {}", finding.message)
}

/// `None` if nothing was.
pub(super) fn reached_in_words(reached: &[Spot]) -> Option<String> {
    let span = |axis: usize| {
        let all = reached.iter().map(|spot| whole(spot.place[axis]));
        all.clone().reduce(f32::min).zip(all.reduce(f32::max))
    };
    let ((right, left), (bottom, top)) = (span(0)?, span(1)?);
    Some(format!(
        "Tiles reached: {}, between {left}, {bottom} and {right}, {top}.",
        reached.len()
    ))
}
