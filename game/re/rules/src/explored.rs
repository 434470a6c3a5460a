//! What a player has reached and found in one level, over all runs.

use crate::journey::{Keys, Lantern, find_among};
use rules::run::Aid;
use serde::{Deserialize, Serialize};

/// A section that has been played from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finished {
    /// The lanterns that were lit as it began.
    pub behind: usize,
    pub deaths: u32,
}

/// What one run has to tell so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// The lanterns that it has lit, in order.
    pub way: Vec<Lantern>,
    /// As they were at the last of those.
    pub keys: Keys,
    /// The latest.
    pub finished: Option<Finished>,
    pub aid: Aid,
    pub keepsakes: Vec<Lantern>,
}

impl Visit {
    /// The lantern of the finished section, unless that is the first, and its deaths.
    fn result(&self) -> Option<(Option<&Lantern>, u32)> {
        let Finished { behind, deaths } = self.finished?;
        match behind.checked_sub(1) {
            None => Some((None, deaths)),
            Some(last) => Some((Some(self.way.get(last)?), deaths)),
        }
    }
}

/// The fewest deaths in a section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bests {
    unaided: Option<u32>,
    assisted: Option<u32>,
}

impl Bests {
    pub fn with(self, aid: Aid) -> Option<u32> {
        aid.pick(self.unaided, self.assisted)
    }
}

/// A section that starts at a lantern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reached {
    pub lantern: Lantern,
    /// How many lanterns were lit once this one was, the last time.
    pub depth: usize,
    pub keys: Keys,
    pub best: Bests,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored {
    /// Of the first section.
    pub(crate) first: Bests,
    pub(crate) sections: Vec<Reached>,
    pub keepsakes: Vec<Lantern>,
}

/// By its id, or else by its tile.
fn place_among<'a>(
    mut all: impl Iterator<Item = &'a Lantern> + Clone,
    one: &Lantern,
) -> Option<usize> {
    let by_id = (all.clone()).position(|it| it.id.is_some() && it.id == one.id);
    by_id.or_else(|| all.position(|it| (it.x, it.y) == (one.x, one.y)))
}

impl Explored {
    fn place_of(&self, lantern: &Lantern) -> Option<usize> {
        place_among(self.sections.iter().map(|it| &it.lantern), lantern)
    }

    pub fn has_keepsake(&self, keepsake: &Lantern) -> bool {
        place_among(self.keepsakes.iter(), keepsake).is_some()
    }

    /// In the section that starts at this lantern, or else in the first.
    pub fn best(&self, lantern: Option<&Lantern>, aid: Aid) -> Option<u32> {
        match lantern {
            None => self.first.with(aid),
            Some(lantern) => self.sections[self.place_of(lantern)?].best.with(aid),
        }
    }

    /// Whether a visit has anything to add. It is quick enough for every tick.
    pub fn lacks(&self, visit: &Visit) -> bool {
        let is_known = |lantern| {
            let known = self.place_of(lantern).map(|it| &self.sections[it]);
            known.is_some_and(|it| it.depth == visit.way.len() && it.keys == visit.keys)
        };
        let is_better =
            |(lantern, deaths)| self.best(lantern, visit.aid).is_none_or(|it| deaths < it);
        !visit.way.last().is_none_or(is_known)
            || visit.result().is_some_and(is_better)
            || !visit.keepsakes.iter().all(|it| self.has_keepsake(it))
    }

    /// Notes where each known lantern of a way now is, since it may have been pasted nearby.
    fn follow(&mut self, way: &[Lantern]) {
        let saved = Vec::from_iter(self.sections.iter().map(|it| it.lantern));
        for (section, place) in self.sections.iter_mut().zip(find_among(&saved, way)) {
            section.lantern = place.map_or(section.lantern, |it| way[it]);
        }
    }

    pub fn add(&mut self, visit: &Visit) {
        self.follow(&visit.way);
        for (depth, &lantern) in (1..).zip(&visit.way) {
            let keys = || visit.keys.clone();
            let Some(known) = self.place_of(&lantern).map(|it| &mut self.sections[it]) else {
                // Only an older save has passed a lantern unnoted. Its later keys open no less.
                self.sections.push(Reached {
                    lantern,
                    depth,
                    keys: keys(),
                    best: Bests::default(),
                });
                continue;
            };
            (known.lantern, known.depth) = (lantern, depth);
            if depth == visit.way.len() {
                known.keys = keys();
            }
        }
        if let Some((lantern, deaths)) = visit.result() {
            let bests = match lantern.and_then(|it| self.place_of(it)) {
                Some(known) => &mut self.sections[known].best,
                None => &mut self.first,
            };
            let best = visit.aid.pick(&mut bests.unaided, &mut bests.assisted);
            *best = Some(best.map_or(deaths, |it| it.min(deaths)));
        }
        for keepsake in &visit.keepsakes {
            if !self.has_keepsake(keepsake) {
                self.keepsakes.push(*keepsake);
            }
        }
    }
}
