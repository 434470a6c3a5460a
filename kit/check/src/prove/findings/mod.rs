//! What the search finds amiss in a level beyond its verdict.

mod dead_end;
mod inquest;
mod par;
mod reach;
mod sealed;
mod shortcut;

use crate::advice::Adviser;
use crate::bot::Patience;
use crate::explore::{Controls, Expedition};
use crate::headless::Headless;
use inquest::Inquest;
use par::ParNews;
use rules::finding::{Finding, FindingKind};
use rules::proof::{Answer, ClearCheck, Prover};
use rules::replay::Tape;
use rules::run::Setup;
use sim::Level;
use sim::problem::FileProblem;

/// Each part gets this share of the time that those before it have left.
const LOOPS_SHARE: f32 = 0.3;
const SURVEY_SHARE: f32 = 0.3;
const DEAD_ENDS_SHARE: f32 = 0.5;
const PAR_SHARE: f32 = 0.65;
const SHORTCUTS_SHARE: f32 = 0.95;
/// More findings of one kind would say nothing new.
const MOST_OF_A_KIND: usize = 100;

/// The check's findings so far are its death loops.
pub fn add_to(
    check: &mut ClearCheck,
    headless: &mut Headless,
    level: &Level,
    (controls, adviser): (Controls, Adviser),
    patience: &mut Patience,
) -> Result<(), FileProblem> {
    let findings = &mut check.findings;
    let (setup, proof) = match &check.answer {
        Answer::Cleared { replay, .. } => (replay.setup.clone(), Some(&replay.inputs)),
        Answer::Impossible { .. } => return Ok(()),
        Answer::NotFound { .. } => (Setup::default(), None),
    };
    if !patience.lasts() {
        return Ok(());
    }
    let run = headless.start(level, setup.clone())?;
    findings.extend(sealed::find(run.graph()).into_iter().take(MOST_OF_A_KIND));
    drop(run);

    let expedition = Expedition::new(level, setup, controls, patience)?;
    let mut inputs = proof.cloned().unwrap_or_default();
    let is_cleared = proof.is_some();
    if !is_cleared {
        expedition.after(&mut inputs, patience)?;
    }
    let Some(track) = expedition.track(&inputs, patience)? else {
        return Ok(());
    };
    let inquest = &mut Inquest::new(headless, level, expedition, (inputs, &track));
    patience.for_share(LOOPS_SHARE, |it| show_loops(inquest, findings, adviser, it))?;
    if !is_cleared {
        return Ok(());
    }

    let survey = patience.for_share(SURVEY_SHARE, |it| reach::survey(inquest, findings, it));
    if let Some(survey) = survey {
        let found = patience.for_share(DEAD_ENDS_SHARE, |it| {
            dead_end::find(inquest, survey, findings, it)
        })?;
        findings.extend(found);
    }
    let skipped = shortcut::of_proof(inquest, findings)?;
    findings.extend(skipped.into_iter().take(MOST_OF_A_KIND));
    match patience.for_share(PAR_SHARE, |it| par::find(inquest, it))? {
        Some(ParNews::Amiss(finding)) => findings.push(finding),
        Some(ParNews::Met(replay)) => {
            let by = Prover::Bot;
            check.answer = Answer::Cleared { by, replay };
        }
        None => {}
    }
    findings.extend(patience.for_share(SHORTCUTS_SHARE, |it| shortcut::find(inquest, it))?);
    findings.sort_by_key(|it| it.kind);
    Ok(())
}

/// Finds a way to each death loop that has no replay yet.
fn show_loops(
    inquest: &mut Inquest,
    findings: &mut [Finding],
    adviser: Adviser,
    patience: &mut Patience,
) -> Result<(), FileProblem> {
    let is_unshown = |it: &&mut Finding| it.kind == FindingKind::DeathLoop && it.replay.is_none();
    let unshown: Vec<_> = findings.iter_mut().filter(is_unshown).collect();
    for (left, finding) in (1..=unshown.len()).rev().zip(unshown) {
        let place = finding.place.into();
        let mut way: Option<Tape> =
            patience.for_share(0.8 / left as f32, |it| inquest.way_to_checkpoint(place, it))?;
        adviser.show_loop(
            inquest.headless,
            inquest.level,
            finding,
            patience,
            &mut |_| way.take(),
        )?;
    }
    Ok(())
}
