//! The clear check's results in plain words, the same on the command line and in the editor.

use rules::finding::{Certainty, Finding, FindingKind, LevelEdit, Remedy, Spot, Stopped};
use rules::grid::Cell;
use rules::playtest::Place;
use rules::proof::{Answer, Prover};
use rules::tick::TICK_SECONDS;
use sim::space::{Vec2, tile_at};

/// Such as " at 12, 5", or nothing.
pub fn at(place: Option<impl Into<Vec2>>) -> String {
    place.map_or_else(String::new, |it| format!(" at {}", tile_at(it.into())))
}

/// A place's cell as JSON has it.
pub(super) fn cell_of(place: Place) -> [i32; 2] {
    let Cell { x, y } = tile_at(place.into());
    [x, y]
}

/// Its message, and the cells that it changes.
pub fn remedy_in_words(remedy: &Remedy) -> String {
    let cell = |&place: &Place| tile_at(place.into()).to_string();
    let cells = match &remedy.edit {
        LevelEdit::Move { from, to, .. } => {
            format!(" It goes from {} to {}.", cell(from), cell(to))
        }
        LevelEdit::Walls { add, remove } => [("remove", remove), ("add", add)]
            .iter()
            .filter(|(_, places)| !places.is_empty())
            .map(|(deed, places)| {
                let cells = Vec::from_iter(places.iter().map(cell)).join("; ");
                format!(" Cells to {deed}: {cells}.")
            })
            .collect(),
    };
    format!("{}{cells}", remedy.message)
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

/// As in "Dead end at 12, 3 (certain): " and its message.
pub(super) fn finding_in_words(finding: &Finding) -> String {
    let certainty = certainty_in_words(finding.certainty);
    let (name, place) = (name_of(finding.kind), at(Some(finding.place)));
    format!("{name}{place} ({certainty}): {}", finding.message)
}

/// `None` if nothing was.
pub(super) fn reached_in_words(reached: &[Spot]) -> Option<String> {
    let span = |axis: usize| {
        let all = reached.iter().map(|spot| cell_of(spot.place)[axis]);
        all.clone().min().zip(all.max())
    };
    let ((left, right), (bottom, top)) = (span(0)?, span(1)?);
    let [low, high] = [(left, bottom), (right, top)].map(|(x, y)| Cell { x, y });
    Some(format!(
        "Tiles reached: {}, between {low} and {high}.",
        reached.len()
    ))
}
