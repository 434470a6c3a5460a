//! Ways to the goal that skip a checkpoint, or something else that is meant to be on every way.

use super::inquest::{Inquest, is_reported, word_for};
use crate::bot::Patience;
use crate::explore::{
    Landmark, LandmarkId, MOST_DEATHS, Purpose, Quarry, Quest, Range, Search, Target,
};
use rules::finding::{Certainty, Finding, FindingKind};
use rules::replay::Replay;
use sim::problem::FileProblem;

/// It looks for a way past one thing for at most so many ticks, and for so many once it is past.
const MOST_TICKS: [u64; 2] = [60_000, 400_000];
/// It is past a thing once it stands this many tiles nearer to the aim.
const PAST: f32 = 2.0;
/// A way may take this many deaths more than the proof does. With enough bodies, anything is climbed.
const SPARE_DEATHS: u32 = 2;

fn is_on_the_way(landmark: &Landmark) -> bool {
    matches!(
        landmark.purpose,
        Purpose::Checkpoint | Purpose::Pickup(_) | Purpose::Passage(_)
    )
}

/// What the proof itself skips, unless that has one of the `known` findings.
pub fn of_proof(inquest: &mut Inquest, known: &[Finding]) -> Result<Vec<Finding>, FileProblem> {
    let skipped = inquest.expedition.landmarks().iter().filter(|(id, it)| {
        is_on_the_way(it) && !inquest.met.contains_key(id) && !is_reported(known, it.place)
    });
    let skipped: Vec<_> = skipped.map(|(id, _)| id).collect();
    if skipped.is_empty() {
        return Ok(Vec::new());
    }
    let replay = inquest.replay_of(&inquest.proof.clone())?;
    Ok(Vec::from_iter(
        skipped
            .into_iter()
            .map(|id| finding(inquest.landmark(id), replay.clone())),
    ))
}

/// Looks for a way round each thing that the proof goes by.
pub fn find(inquest: &mut Inquest, patience: &mut Patience) -> Result<Vec<Finding>, FileProblem> {
    let landmarks = inquest
        .expedition
        .landmarks()
        .iter()
        .filter(|(_, it)| is_on_the_way(it));
    let mut used: Vec<_> = landmarks
        .filter_map(|(id, _)| Some((id, *inquest.met.get(&id)?)))
        .collect();
    // A checkpoint is seldom skipped, so those get the time that the others leave.
    used.sort_by_key(|&(id, at)| (inquest.landmark(id).purpose == Purpose::Checkpoint, at));
    let mut findings = Vec::new();
    for (left, (id, sample)) in (1..=used.len()).rev().zip(used) {
        let share = 2.0 / (left + 1) as f32;
        findings.extend(patience.for_share(share, |it| go_round(inquest, id, sample, it))?);
    }
    Ok(findings)
}

/// The proof first meets the thing at `sample`.
fn go_round(
    inquest: &mut Inquest,
    id: LandmarkId,
    sample: usize,
    patience: &mut Patience,
) -> Result<Option<Finding>, FileProblem> {
    let (sections, landmark) = (&inquest.sections, *inquest.landmark(id));
    let first = sections.partition_point(|it| it.to < sample);
    let (range, last) = match landmark.purpose {
        Purpose::Checkpoint => (Range::Section, first + 1),
        // Only the goal shows that it is not needed later.
        Purpose::Pickup(_) => (Range::Level, sections.len().saturating_sub(1)),
        _ => (Range::Section, first),
    };
    let Some(spanned) = sections
        .get(first..=last)
        .filter(|it| !it.is_empty() && patience.lasts())
    else {
        return Ok(None);
    };
    let deaths: u32 = spanned.iter().map(|it| it.deaths).sum();
    let quest = Quest {
        range,
        shunned: Some(id),
        most_deaths: (deaths + SPARE_DEATHS).min(MOST_DEATHS),
    };
    let aim = inquest.place_at(sections[last].to);
    let Some((opening, mut search)) = inquest.search_from(spanned[0].from, quest, &[aim]) else {
        return Ok(None);
    };
    let (rejoins, past) = (
        inquest.rejoins(last),
        search.knowledge().compass.left(landmark.place) - PAST,
    );
    let is_wanted = |target| target == Target::Goal || rejoins(target);
    let goes_on = |it: &Search| {
        it.ticks() < MOST_TICKS[0]
            || it.ticks() < MOST_TICKS[1] && it.furthest().is_some_and(|(_, left)| left < past)
    };
    match (inquest.expedition).hunt((&opening, &mut search), is_wanted, goes_on, patience)? {
        Quarry::Found(_, way) => Ok(Some(finding(&landmark, inquest.replay_of(&way.inputs)?))),
        Quarry::Stuck | Quarry::NotYet => Ok(None),
    }
}

fn finding(landmark: &Landmark, replay: Box<Replay>) -> Finding {
    let word = word_for(landmark);
    let message =
        format!("A way to the goal skips this {word}. Close that way, or move the {word} onto it.");
    Finding {
        replay: Some(replay),
        ..Finding::new(
            FindingKind::Shortcut,
            Certainty::Certain,
            landmark.place.into(),
            message,
        )
    }
}
