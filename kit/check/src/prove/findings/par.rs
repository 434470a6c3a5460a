//! Clearing each section with fewer deaths, and holding that against its par and the level's.

use super::inquest::{Inquest, Section, is_as_good};
use crate::bot::Patience;
use crate::content::Content;
use crate::explore::{Ending, Intent, Plan, Quarry, Quest, Range, Search, Target, Way};
use crate::meant::par_of;
use fyrox::graph::SceneGraph;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::replay::{Replay, Tape};
use rules::run::Outcome;
use sim::declared::section_par;
use sim::problem::FileProblem;
use std::cmp::Ordering;

/// It looks for one death fewer in one section for at most so many ticks.
const MOST_TICKS: u64 = 250_000;
/// The rest of the time is for making one run of the best sections.
const LOWERING_SHARE: f32 = 0.8;

/// What there is to say of par, unless the proof already meets it.
pub enum ParNews {
    Amiss(Finding),
    /// Par is right, and this run shows that better than the proof does.
    Met(Box<Replay>),
}

pub fn find(
    inquest: &mut Inquest,
    patience: &mut Patience,
) -> Result<Option<ParNews>, FileProblem> {
    let Some(par) = par_of(Content::of(&inquest.level.scene.graph)) else {
        return Ok(None);
    };
    let sections = inquest.sections.clone();
    let better = patience.for_share(LOWERING_SHARE, |patience| {
        // Time goes where there are deaths to save.
        let mut left: u32 = sections.iter().map(|it| it.deaths).sum();
        let lower = |section: &Section| {
            let share = section.deaths as f32 / left.max(1) as f32;
            left -= section.deaths;
            patience.for_share(share, |it| lower(inquest, section, it))
        };
        sections.iter().map(lower).collect::<Result<Vec<_>, _>>()
    })?;
    let deaths = |(section, way): (&Section, &Option<Way>)| {
        way.as_ref()
            .map_or(section.deaths, |it| deaths_in(section, it))
    };
    let fewest: Vec<_> = sections.iter().zip(&better).map(deaths).collect();
    let sum: u32 = fewest.iter().sum();
    let checkpoints = Vec::from_iter(sections.iter().filter_map(|it| match it.end {
        Target::Checkpoint(id, _) => Some(*inquest.landmark(id)),
        Target::Goal | Target::Failure => None,
    }));
    let graph = &inquest.level.scene.graph;
    let starts = [graph.get_root()]
        .into_iter()
        .chain(checkpoints.iter().map(|it| it.node));
    let pars = Vec::from_iter(starts.map(|it| graph.try_get_node(it).ok().and_then(section_par)));
    let faults = faults(&pars, &fewest);
    let is_right = sum == par && faults.is_empty();
    if is_right && better.iter().all(Option::is_none) || sections.is_empty() {
        return Ok(None);
    }

    let inputs = match better.iter().flatten().next() {
        None => inquest.proof.clone(),
        Some(first) => {
            (join(inquest, &better, &fewest, patience)?).unwrap_or_else(|| first.inputs.clone())
        }
    };
    let replay = inquest.replay_of(&inputs)?;
    if is_right {
        let is_met = (replay.result.outcome, replay.result.deaths) == (Outcome::Cleared, par);
        return Ok(is_met.then_some(ParNews::Met(replay)));
    }
    let each = match &fewest[..] {
        [_] => String::new(),
        all => format!(
            " (by section: {})",
            Vec::from_iter(all.iter().map(u32::to_string)).join(", ")
        ),
    };
    let best = in_words(sum);
    let of_level = match sum.cmp(&par) {
        Ordering::Less => Some(format!(
            "Par is {par}, but it can be cleared with {best}{each}. Set par to {sum}, or close the easier way."
        )),
        Ordering::Greater => Some(format!(
            "Par is {par}, but the best clear found has {best}{each}. Set par to {sum}, or clear it with fewer yourself."
        )),
        Ordering::Equal => None,
    };
    let is_beaten = |(par, fewest): (&Option<u32>, &u32)| par.is_some_and(|par| *fewest < par);
    let certainty = match sum < par || pars.iter().zip(&fewest).any(is_beaten) {
        true => Certainty::Certain,
        false => Certainty::NotFound,
    };
    // A fault of the whole level is shown at its start, and any other at its section's.
    let first = faults.first().filter(|_| of_level.is_none());
    let lantern = first.and_then(|(nth, _)| checkpoints.get(nth.checked_sub(1)?));
    let place = lantern.map_or(inquest.place_at(0), |it| it.place);
    let sentences = of_level
        .into_iter()
        .chain(faults.into_iter().map(|it| it.1));
    let message = Vec::from_iter(sentences).join(" ");
    Ok(Some(ParNews::Amiss(Finding {
        replay: Some(replay),
        fewest_deaths: fewest,
        checkpoints: checkpoints.iter().map(|it| it.place.into()).collect(),
        ..Finding::new(FindingKind::Par, certainty, place.into(), message)
    })))
}

fn in_words(deaths: u32) -> String {
    format!("{deaths} {}", if deaths == 1 { "death" } else { "deaths" })
}

/// Each section whose par is not its fewest deaths, with a sentence. Sections may all lack a par.
fn faults(pars: &[Option<u32>], fewest: &[u32]) -> Vec<(usize, String)> {
    let fault = |(nth, (&par, &fewest)): (usize, (&Option<u32>, &u32))| {
        let best = in_words(fewest);
        let fault = match par {
            Some(par) if par == fewest => return None,
            Some(par) if par > fewest => format!("has par {par}, but can be cleared with {best}"),
            Some(par) => format!("has par {par}, but the best clear found has {best}"),
            None => format!("has no par, and the best clear found has {best}"),
        };
        Some((nth, format!("Section {} {fault}.", nth + 1)))
    };
    match pars.iter().any(Option::is_some) {
        true => (pars.iter().zip(fewest).enumerate().filter_map(fault)).collect(),
        false => Vec::new(),
    }
}

fn deaths_in(section: &Section, way: &Way) -> u32 {
    way.sight.deaths.saturating_sub(section.deaths_before)
}

fn within(most_deaths: u32) -> Quest {
    Quest {
        most_deaths,
        ..Quest::over(Range::Section)
    }
}

/// The proof up to a section, and then through that with fewer deaths.
fn lower(
    inquest: &mut Inquest,
    section: &Section,
    patience: &mut Patience,
) -> Result<Option<Way>, FileProblem> {
    let aim = inquest.place_at(section.to);
    let Some((opening, mut search)) = (section.deaths.checked_sub(1))
        .and_then(|most| inquest.search_from(section.from, within(most), &[aim]))
    else {
        return Ok(None);
    };
    let mut best = None;
    loop {
        let until = search.ticks() + MOST_TICKS;
        let (is_wanted, goes_on) = (
            |it| is_as_good(it, section.end),
            |it: &Search| it.ticks() < until,
        );
        let Quarry::Found(_, way) =
            (inquest.expedition).hunt((&opening, &mut search), is_wanted, goes_on, patience)?
        else {
            return Ok(best);
        };
        let fewer = deaths_in(section, &way).checked_sub(1);
        best = Some(way);
        match fewer {
            Some(most) => search.allow_deaths(most),
            None => return Ok(best),
        }
    }
}

/// One run through all sections, each with its fewest deaths.
fn join(
    inquest: &mut Inquest,
    better: &[Option<Way>],
    fewest: &[u32],
    patience: &mut Patience,
) -> Result<Option<Tape>, FileProblem> {
    let mut run: Option<Way> = None;
    for (nth, &section) in inquest.sections.clone().iter().enumerate() {
        let Some(so_far) = run else {
            run = better[nth].clone();
            continue;
        };
        let own = better[nth]
            .as_ref()
            .map(|it| inquest.expedition.track(&it.inputs, patience));
        let own = match own.transpose()? {
            Some(None) => return Ok(None),
            own => own.flatten(),
        };
        let start = inquest.track.samples[section.from].step.sight;
        let samples = own
            .as_ref()
            .map_or(&inquest.track.samples[..=section.to], |it| &it.samples);
        let steps = samples
            .iter()
            .map(|it| it.step)
            .filter(|it| it.sight.tick > start.tick);
        let plan = Plan::moved(steps, start, so_far.sight);
        let (quest, target) = (within(fewest[nth]), Some(section.end));
        let expedition = &mut inquest.expedition;
        if let Some((Ending::Arrived, way)) =
            expedition.realise(&so_far.inputs, &plan, Intent { quest, target }, patience)?
        {
            run = Some(way);
            continue;
        }
        // Its clockwork stands differently at another time.
        let (mut opening, aim) = (
            so_far.inputs,
            inquest.track.samples[section.to].step.sight.place,
        );
        let Some(root) = expedition.after(&mut opening, patience)? else {
            return Ok(None);
        };
        let mut search = expedition.search(quest, expedition.compass(&[aim]), root, &[]);
        let (is_wanted, goes_on) = (
            |it| is_as_good(it, section.end),
            |it: &Search| it.ticks() < MOST_TICKS,
        );
        match expedition.hunt((&opening, &mut search), is_wanted, goes_on, patience)? {
            Quarry::Found(_, way) => run = Some(way),
            Quarry::Stuck | Quarry::NotYet => return Ok(None),
        }
    }
    Ok(run.map(|it| it.inputs))
}
