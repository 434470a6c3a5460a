//! Places and checkpoints from which the goal is lost.
//!
//! Where a hero can give up and come back, only a checkpoint can trap it.

use super::inquest::{Inquest, is_reported};
use crate::bot::Patience;
use crate::explore::{Ending, Intent, Pickups, Quest, Range, Search, Stance, Target, Visit};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use pathfinding::prelude::bfs_reach;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::replay::Tape;
use rules::tick::TICKS_PER_SECOND;
use sim::problem::FileProblem;
use sim::space::Vec2;

/// It tries to get out of no more places.
const MOST_SUSPECTS: usize = 16;
/// With no new place for so many ticks, it has tried enough to say so, and then enough to stop.
const ENOUGH_TICKS: [u64; 2] = [20_000, 120_000];
/// A hero that dies sooner if it is left alone is not stuck, only doomed.
const LIFE_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// The stances from which the goal is known to be within reach.
#[derive(Default)]
struct Havens(FxHashMap<Stance, Vec<Pickups>>);

impl Havens {
    fn bare(stance: Stance) -> Stance {
        let pickups = Pickups::default();
        Stance { pickups, ..stance }
    }

    fn add(&mut self, stance: Stance) {
        if !self.has(stance) {
            self.0
                .entry(Self::bare(stance))
                .or_default()
                .push(stance.pickups);
        }
    }

    fn has(&self, stance: Stance) -> bool {
        (self.0.get(&Self::bare(stance)))
            .is_some_and(|all| all.iter().any(|&it| stance.pickups.includes(it)))
    }

    /// Adds all that has been seen to lead to one of them.
    fn spread(&mut self, search: &Search) {
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        for &(from, to) in &search.knowledge().flow {
            sources.entry(Some(to)).or_default().push(Some(from));
            sources
                .entry(None)
                .or_default()
                .extend(self.has(to).then_some(Some(to)));
        }
        let before = |stance: &_| sources.get(stance).cloned().unwrap_or_default();
        bfs_reach(None, before)
            .flatten()
            .for_each(|it| self.add(it));
    }
}

/// `survey` has looked all over the level.
pub fn find(
    inquest: &mut Inquest,
    (opening, survey): (Tape, Search),
    known: &[Finding],
    patience: &mut Patience,
) -> Result<Vec<Finding>, FileProblem> {
    let mut havens = Havens::default();
    let steady = inquest
        .track
        .samples
        .iter()
        .filter(|it| it.situation.is_steady());
    steady.for_each(|it| havens.add(it.situation.stance()));
    havens.spread(&survey);

    let (mut findings, mut trapped, mut tried) = (Vec::new(), FxHashSet::default(), 0);
    for (target, visit) in suspects(inquest, &survey) {
        let situation = &visit.snapshot.situation;
        let place = match target {
            Some(Target::Checkpoint(id, _)) => inquest.landmark(id).place,
            _ => situation.sight.place,
        };
        if tried == MOST_SUSPECTS || !patience.lasts() {
            break;
        }
        if havens.has(situation.stance())
            || target.is_none() && trapped.contains(&situation.stance().tile)
            || is_reported(known.iter().chain(&findings), place)
            || target.is_none() && !inquest.expedition.survives(&visit.snapshot, LIFE_TICKS)
        {
            continue;
        }
        tried += 1;
        let Some(escape) =
            patience.for_share(0.6, |it| fail_to_escape(inquest, &visit, &havens, it))
        else {
            havens.add(situation.stance());
            havens.spread(&survey);
            continue;
        };
        let places = escape.spots().into_iter();
        trapped.extend(places.map(|it| sim::space::tile_at(it.place.into())));
        let intent = Intent {
            quest: survey.knowledge().quest,
            target,
        };
        let way =
            (inquest.expedition).realise(&opening, &survey.plan(visit.tip), intent, patience)?;
        // A place that no real run gets to traps nobody.
        if let Some((Ending::Arrived, way)) = way {
            findings.push(Finding {
                replay: Some(inquest.replay_of(&way.inputs)?),
                ..finding(inquest, target, place)
            });
        }
    }
    Ok(findings)
}

/// The earliest first, since that is where a dead end begins.
fn suspects(inquest: &Inquest, survey: &Search) -> Vec<(Option<Target>, Visit)> {
    let (knowledge, rejoins) = (survey.knowledge(), inquest.rejoins(0));
    let mut suspects: Vec<_> = if inquest.level.mode.manner().has_checkpoints {
        let is_new = |it: Target| matches!(it, Target::Checkpoint(..)) && !rejoins(it);
        let arrivals = knowledge.arrivals.iter().filter(|it| is_new(*it.0));
        arrivals
            .map(|(&target, it)| (Some(target), it.clone()))
            .collect()
    } else {
        let is_still = |it: &&Visit| it.snapshot.situation.stance().heading == (0, 0);
        let still = knowledge.archive.places().filter(is_still);
        still.map(|it| (None, it.clone())).collect()
    };
    suspects.sort_by_key(|(_, it)| it.snapshot.situation.sight.tick);
    suspects
}

/// Gives the search, if it has tried enough and in vain.
fn fail_to_escape(
    inquest: &mut Inquest,
    from: &Visit,
    havens: &Havens,
    patience: &mut Patience,
) -> Option<Search> {
    let (expedition, root) = (&mut inquest.expedition, from.snapshot.clone());
    let mut search = expedition.search(Quest::over(Range::Level), expedition.to_goal(), root, &[]);
    while patience.lasts() && !search.is_stuck() && search.ticks_since_new_place() < ENOUGH_TICKS[1]
    {
        expedition.play_round(&mut search, patience);
        let knowledge = search.knowledge();
        let mut places = knowledge.archive.places().map(|it| &it.snapshot.situation);
        if knowledge.arrivals.contains_key(&Target::Goal)
            || places.any(|it| it.is_steady() && havens.has(it.stance()))
        {
            return None;
        }
    }
    (search.is_stuck() || search.ticks_since_new_place() >= ENOUGH_TICKS[0]).then_some(search)
}

fn finding(inquest: &Inquest, target: Option<Target>, place: Vec2) -> Finding {
    let message = match target {
        Some(Target::Checkpoint(id, _)) if inquest.met.contains_key(&id) => {
            "This lantern can be lit before all that is needed has been picked up, and no way on or back was found. Add a way back."
        }
        Some(_) => {
            "Once this lantern is lit, no way to the goal was found. Add a way out, or remove the lantern."
        }
        None => {
            "The hero can get here, and then no way to the goal was found. Add a way out, or close the way in."
        }
    };
    Finding::new(
        FindingKind::DeadEnd,
        Certainty::NotFound,
        place.into(),
        message.into(),
    )
}
