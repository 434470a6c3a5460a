//! Looking all over a level for what its proof does not meet.

use super::inquest::{Inquest, is_reported, word_for};
use super::sealed::is_to_be_reached;
use crate::bot::Patience;
use crate::explore::{Footing, Purpose, Quest, Range, Search};
use crate::prove::powers::Powers;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::replay::Tape;

/// With nothing more met for so many ticks, it has looked enough to say so, and then enough to stop.
const ENOUGH_TICKS: [u64; 2] = [40_000, 250_000];
/// It takes aim again at most once in so many ticks.
const AIMING_TICKS: u64 = 6_000;
/// With nothing to meet, it looks for dead ends until no place has been new for so many ticks.
const WANDERING_TICKS: u64 = 25_000;
const MOST_FINDINGS: usize = 100;

/// Adds the things that it does not get to, and gives the search with the inputs that lead to its
/// start. There is none if the proof meets everything and nothing could trap the hero.
pub fn survey(
    inquest: &mut Inquest,
    findings: &mut Vec<Finding>,
    patience: &mut Patience,
) -> Option<(Tape, Search)> {
    let landmarks = inquest.expedition.landmarks();
    let sealed = || {
        findings
            .iter()
            .filter(|it| it.kind == FindingKind::OutOfReach)
    };
    let sought = landmarks.iter().filter(|(id, it)| {
        is_to_be_reached(it) && !inquest.met.contains_key(id) && !is_reported(sealed(), it.place)
    });
    let mut sought: Vec<_> = sought.map(|(id, it)| (id, it.place)).collect();
    let has =
        |is_wanted: fn(Purpose) -> bool| landmarks.iter().any(|(_, it)| is_wanted(it.purpose));
    let graph = &inquest.level.scene.graph;
    let is_weightless = inquest.track.samples.last()?.situation.footing == Footing::Weightless;
    let may_trap = match is_weightless {
        true => Powers::read(graph).has_machinery(graph),
        false => has(|it| it == Purpose::Checkpoint) && has(|it| matches!(it, Purpose::Pickup(_))),
    };
    if sought.is_empty() && !may_trap {
        return None;
    }
    let aims = |sought: &[(_, _)]| Vec::from_iter(sought.iter().map(|it| it.1));
    let (opening, mut search) =
        inquest.search_from(0, Quest::over(Range::Level), &aims(&sought))?;
    let (mut met_at, mut aimed_at) = (0, 0);
    while patience.lasts() && !search.is_stuck() && search.ticks() - met_at < ENOUGH_TICKS[1] {
        let before = sought.len();
        sought.retain(|(id, _)| !search.knowledge().met.contains(id));
        if sought.len() < before {
            met_at = search.ticks();
        }
        if sought.is_empty() && (!may_trap || search.ticks_since_new_place() > WANDERING_TICKS) {
            break;
        }
        if met_at > aimed_at && search.ticks() >= aimed_at + AIMING_TICKS {
            aimed_at = search.ticks();
            search.steer(inquest.expedition.compass(&aims(&sought)));
        }
        inquest.expedition.play_round(&mut search, patience);
    }
    sought.retain(|(id, _)| !search.knowledge().met.contains(id));
    if search.is_stuck() || search.ticks() - met_at >= ENOUGH_TICKS[0] {
        findings.extend(sought.iter().take(MOST_FINDINGS).map(|&(id, place)| {
            let word = word_for(inquest.landmark(id));
            let message =
                format!("No way to this {word} was found. Move it nearer, or add a way to it.");
            Finding::new(
                FindingKind::OutOfReach,
                Certainty::NotFound,
                place.into(),
                message,
            )
        }));
    }
    Some((opening, search))
}
