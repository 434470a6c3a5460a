//! Clearing each section with fewer deaths, and holding the sum against the level's par.

use super::inquest::{Inquest, Section, is_as_good};
use crate::bot::Patience;
use crate::content::Content;
use crate::explore::{Ending, Intent, Plan, Quarry, Quest, Range, Search, Way};
use crate::meant::par_of;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::replay::Tape;
use sim::problem::FileProblem;

/// It looks for one death fewer in one section for at most so many ticks.
const MOST_TICKS: u64 = 250_000;
/// The rest of the time is for making one run of the best sections.
const LOWERING_SHARE: f32 = 0.8;

pub fn find(
    inquest: &mut Inquest,
    patience: &mut Patience,
) -> Result<Option<Finding>, FileProblem> {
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
    if sum == par || sections.is_empty() {
        return Ok(None);
    }

    let inputs = match better.iter().flatten().next() {
        None => inquest.proof.clone(),
        Some(first) => {
            (join(inquest, &better, &fewest, patience)?).unwrap_or_else(|| first.inputs.clone())
        }
    };
    let each = match &fewest[..] {
        [_] => String::new(),
        all => format!(
            " (by section: {})",
            Vec::from_iter(all.iter().map(u32::to_string)).join(", ")
        ),
    };
    let deaths = if sum == 1 { "death" } else { "deaths" };
    let (certainty, message) = match sum < par {
        true => (
            Certainty::Certain,
            format!(
                "Par is {par}, but it can be cleared with {sum} {deaths}{each}. Set par to {sum}, or close the easier way."
            ),
        ),
        false => (
            Certainty::NotFound,
            format!(
                "Par is {par}, but the best clear found has {sum} {deaths}{each}. Set par to {sum}, or clear it with fewer yourself."
            ),
        ),
    };
    Ok(Some(Finding {
        replay: Some(inquest.replay_of(&inputs)?),
        fewest_deaths: fewest,
        ..Finding::new(
            FindingKind::Par,
            certainty,
            inquest.place_at(0).into(),
            message,
        )
    }))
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
