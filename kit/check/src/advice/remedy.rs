//! Playing proposed edits until one clears the level, and then looking for a smaller one.

use super::edit::edited;
use super::proposals::Proposal;
use crate::bot::Patience;
use crate::headless::Headless;
use rules::finding::{Remedy, Stopped};
use rules::proof::{Answer, ClearCheck, Progress};
use sim::Level;
use sim::problem::FileProblem;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How long one edit is played if there is no deadline.
const UNHURRIED: Duration = Duration::from_secs(10);
/// A smaller edit is played for this many times as long as it took to prove the larger one.
const SHRINKING_FACTOR: u32 = 3;
const SHORTEST_SHRINKING: Duration = Duration::from_millis(500);
/// While others as good are waiting, an edit first gets only this share of the time that is left.
const FIRST_SHARE: f32 = 0.2;
/// No more edits are played.
const MOST_TRIALS: usize = 24;

/// The clear check of a level, with no findings, within a time.
pub type Verdict<'a> = dyn FnMut(
        &mut Headless,
        &Level,
        Duration,
        &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem>
    + 'a;

/// What to add to an edit with which a level has still not been cleared.
pub type Sequel<'a> =
    dyn FnMut(&mut Headless, &Level, &ClearCheck, &mut Patience) -> Option<Proposal> + 'a;

/// `editing` is a guess at how long it takes to make the edited level, which cannot be broken off.
pub fn smallest(
    headless: &mut Headless,
    level: &Level,
    proposals: Vec<Proposal>,
    mut editing: Duration,
    patience: &mut Patience,
    verdict: &mut Verdict,
    sequel: &mut Sequel,
) -> Option<Remedy> {
    let (mut open, mut tried) = (VecDeque::from(proposals), Vec::new());
    let (mut best, mut shrinking, mut hurried) = (None, None, Vec::new());
    while let Some(proposal) = open.pop_front().filter(|_| tried.len() < MOST_TRIALS) {
        if !patience.lasts() || patience.time_left().is_some_and(|left| left < 2 * editing) {
            break;
        }
        let is_first_trial = !tried.contains(&proposal.edit);
        tried.push(proposal.edit.clone());
        hurried.retain(|it| *it != proposal.edit);
        open.retain(|it| it.edit != proposal.edit);
        let is_hurried = is_first_trial && open.front().is_some_and(|it| it.tact == proposal.tact);

        let began = Instant::now();
        // An edit after which the level does not load or run is simply no remedy.
        let Ok(copy) = edited(headless, level, &proposal.edit) else {
            continue;
        };
        editing = began.elapsed();
        // Packing the level into the replay takes time after the clear, too.
        let left = (patience.time_left()).map(|left| left.saturating_sub(editing / 2));
        let limit = match (left, shrinking) {
            (left, Some(shrinking)) => left.map_or(shrinking, |left| left.min(shrinking)),
            (Some(left), None) if is_hurried => left.mul_f32(FIRST_SHARE),
            (Some(left), None) if open.is_empty() => left,
            (Some(left), None) => left / 2,
            (None, None) => UNHURRIED,
        };
        let began = Instant::now();
        let Ok(check) = verdict(headless, &copy, limit, &mut |_| _ = patience.lasts()) else {
            continue;
        };
        if let Answer::Cleared { replay, .. } = check.answer {
            shrinking = Some((began.elapsed() * SHRINKING_FACTOR).max(SHORTEST_SHRINKING));
            open.retain(|it| it.tact <= proposal.tact && it.size() < proposal.size());
            open.extend(proposal.smaller());
            best = Some(Remedy {
                message: proposal.message(),
                edit: proposal.edit,
                replay,
            });
        } else if best.is_none() {
            let ran_out = matches!(
                check.answer,
                Answer::NotFound {
                    stopped: Stopped::Time,
                    ..
                }
            );
            let more = sequel(headless, &copy, &check, patience);
            let both = more.and_then(|more| proposal.and(&more));
            let again = (is_hurried && ran_out).then_some(proposal);
            hurried.extend(again.iter().map(|it| it.edit.clone()));
            for next in both.into_iter().chain(again) {
                open.insert(open.partition_point(|it| it.tact <= next.tact), next);
            }
        }
        open.retain(|it| !tried.contains(&it.edit) || hurried.contains(&it.edit));
    }
    best
}
