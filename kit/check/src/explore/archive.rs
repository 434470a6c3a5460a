//! The situations that a search remembers, and which to go back to next.

use super::compass::Compass;
use super::niche::{Aspect, Draw, Family, Niche};
use super::rota::{Favour, Promise, Rota};
use super::scout::Snapshot;
use super::situation::Sight;
use super::trace::Tip;
use fyrox::fxhash::FxHashMap;
use std::sync::Arc;

/// The aspects take turns in this order.
const TURNS: [Aspect; 13] = {
    use Aspect::*;
    [
        Ground, Body, Change, Whole, Ground, Body, Air, Timing, Ground, Body, Change, Whole, Age,
    ]
};
/// A way must be this many ticks quicker to take another's niche.
const QUICKER: u32 = 15;
/// A situation may be doomed, so after this many tries any other with as few deaths takes its niche.
const STALE_TRIES: u32 = 5;
/// In the choice between families, one more change counts as this many tiles.
const TILES_PER_CHANGE: f32 = 2.0;

/// What it took to get somewhere. Deaths count before ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub deaths: u32,
    pub ticks: u32,
}

impl Cost {
    pub fn of(sight: &Sight) -> Self {
        Self {
            deaths: sight.deaths,
            ticks: sight.tick,
        }
    }

    pub fn beats(self, other: Self) -> bool {
        let ticks = self.ticks + QUICKER;
        Self { ticks, ..self } < other
    }
}

/// A situation, and the way there.
#[derive(Clone)]
pub struct Visit {
    pub snapshot: Arc<Snapshot>,
    pub tip: Tip,
}

struct Entry {
    /// `None` once it has been dropped. Its niche is then no news, but can be filled again.
    visit: Option<Visit>,
    cost: Cost,
    /// Of this visit.
    tries: u32,
}

struct Members {
    draw: Draw,
    deaths: u32,
    /// In its aspect's rota.
    number: usize,
    rota: Rota,
    entries: Vec<Entry>,
}

/// How new a situation was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    None,
    /// Known things in a new combination.
    Minor,
    /// A new place, or a change that had never been seen.
    Major,
}

#[derive(Default)]
pub struct Archive {
    /// The family's place in `families`, and the entry's in that.
    niches: FxHashMap<Niche, (usize, usize)>,
    numbers: FxHashMap<Family, usize>,
    families: Vec<Members>,
    /// For each aspect, its families.
    aspects: [(Rota, Vec<usize>); Aspect::COUNT],
    most_changes: usize,
    picks: usize,
    /// How many of them each aspect has had.
    turns: [usize; Aspect::COUNT],
    snapshot_bytes: usize,
    /// How many niches are about nothing but the hero's place.
    pub places: usize,
    /// From the aim to the nearest place at which the hero has stood, in tiles.
    pub nearest: Option<f32>,
}

impl Archive {
    pub fn knows(&self, niche: &Niche) -> bool {
        self.niches.contains_key(niche)
    }

    pub fn wants(&self, niche: &Niche, cost: Cost) -> bool {
        self.niches.get(niche).is_none_or(|&(family, nth)| {
            let held = &self.families[family].entries[nth];
            let is_stale = held.tries >= STALE_TRIES && cost.deaths <= held.cost.deaths;
            held.visit.is_none() || is_stale || cost.beats(held.cost)
        })
    }

    /// Keeps a visit for those of its niches that want it.
    pub fn offer(&mut self, visit: &Visit, niches: &[(Niche, Draw)], compass: &Compass) -> News {
        let situation = &visit.snapshot.situation;
        let (cost, deaths) = (Cost::of(&situation.sight), situation.recent_deaths);
        let left = compass.left(situation.sight.place);
        let (mut news, mut is_kept) = (News::None, false);
        for &(niche, draw) in niches {
            if !self.wants(&niche, cost) {
                continue;
            }
            is_kept = true;
            if niche.family.aspect == Aspect::Ground {
                self.nearest = Some(self.nearest.map_or(left, |it| it.min(left)));
            }
            let entry = Entry {
                visit: Some(visit.clone()),
                cost,
                tries: 0,
            };
            let aspect = niche.family.aspect;
            let (family, is_new_family) = self.family(niche.family, draw, deaths, compass);
            let members = &mut self.families[family];
            let families = &mut self.aspects[aspect as usize].0;
            members.deaths = members.deaths.min(deaths);
            families.rate(members.number, members.promise(compass));
            if let Some(&(_, nth)) = self.niches.get(&niche) {
                members.rota.rate(nth, Promise { left, deaths });
                let old = std::mem::replace(&mut members.entries[nth], entry);
                if cost.deaths < old.cost.deaths {
                    members.rota.reward(nth);
                    news = news.max(News::Minor);
                }
                self.snapshot_bytes -= freed(old.visit).min(self.snapshot_bytes);
                continue;
            }
            let nth = members.rota.join(Promise { left, deaths });
            members.entries.push(entry);
            self.niches.insert(niche, (family, nth));
            let is_major = match (aspect, draw) {
                (Aspect::Ground | Aspect::Air, _) => {
                    self.places += 1;
                    true
                }
                (_, Draw::Changes(count)) => {
                    let most = self.most_changes;
                    self.most_changes = most.max(count);
                    count > most
                }
                _ => is_new_family,
            };
            if aspect == Aspect::Change {
                families.reward(members.number);
            }
            news = news.max(if is_major { News::Major } else { News::Minor });
        }
        self.snapshot_bytes += usize::from(is_kept) * visit.snapshot.bytes();
        news
    }

    /// Gives whether it is new.
    fn family(
        &mut self,
        family: Family,
        draw: Draw,
        deaths: u32,
        compass: &Compass,
    ) -> (usize, bool) {
        if let Some(&known) = self.numbers.get(&family) {
            return (known, false);
        }
        let (rota, all) = &mut self.aspects[family.aspect as usize];
        let members = Members {
            draw,
            deaths,
            number: all.len(),
            rota: Rota::default(),
            entries: Vec::new(),
        };
        rota.join(members.promise(compass));
        all.push(self.families.len());
        self.numbers.insert(family, self.families.len());
        self.families.push(members);
        (self.families.len() - 1, true)
    }

    /// The next to go back to, and what it stands for.
    pub fn pick(&mut self) -> Option<(Visit, Aspect)> {
        let favour = |turn: usize| [Favour::Promising, Favour::Untried][turn % 2];
        (0..TURNS.len()).find_map(|_| {
            self.picks += 1;
            let aspect = TURNS[self.picks % TURNS.len()];
            self.turns[aspect as usize] += 1;
            let turn = self.turns[aspect as usize];
            self.pick_from(aspect, [turn / 2, turn].map(favour))
        })
    }

    /// The most promising place to stand.
    pub fn pick_foremost(&mut self) -> Option<(Visit, Aspect)> {
        self.pick_from(Aspect::Ground, [Favour::Promising; 2])
    }

    fn pick_from(
        &mut self,
        aspect: Aspect,
        [of_families, of_members]: [Favour; 2],
    ) -> Option<(Visit, Aspect)> {
        let (rota, all) = &mut self.aspects[aspect as usize];
        while let Some(number) = rota.take(of_families) {
            let members = &mut self.families[all[number]];
            if let Some(nth) = members.rota.take(of_members)
                && let entry = &mut members.entries[nth]
                && let Some(visit) = &entry.visit
                // Waiting leads to the same each time.
                && (aspect != Aspect::Age || entry.tries < 2)
            {
                entry.tries += 1;
                return Some((visit.clone(), aspect));
            }
            rota.leave(number);
        }
        None
    }

    /// Rates everything again, for another aim.
    pub fn steer(&mut self, compass: &Compass) {
        self.nearest = None;
        for (rota, all) in &mut self.aspects {
            for &family in &*all {
                let members = &mut self.families[family];
                rota.rate(members.number, members.promise(compass));
                for (nth, entry) in members.entries.iter().enumerate() {
                    if let Some(situation) = entry.visit.as_ref().map(|it| &it.snapshot.situation) {
                        let (left, deaths) =
                            (compass.left(situation.sight.place), situation.recent_deaths);
                        members.rota.rate(nth, Promise { left, deaths });
                    }
                }
            }
        }
    }

    pub fn drop_where(&mut self, mut goes: impl FnMut(Aspect, &Visit) -> bool) {
        let mut kept = FxHashMap::default();
        for (niche, &(family, nth)) in &self.niches {
            let members = &mut self.families[family];
            let visit = &mut members.entries[nth].visit;
            visit.take_if(|it| goes(niche.family.aspect, it));
            match visit {
                Some(it) => _ = kept.insert(Arc::as_ptr(&it.snapshot), it.snapshot.bytes()),
                None => members.rota.leave(nth),
            }
        }
        self.snapshot_bytes = kept.values().sum();
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        /// For a niche's places in a table, a list and two queues.
        const EACH: usize = 240;
        self.snapshot_bytes + (self.niches.len() + 4 * self.families.len()) * EACH
    }

    /// Those that are about nothing but the hero's place.
    pub fn places(&self) -> impl Iterator<Item = &Visit> {
        let families = [Aspect::Ground, Aspect::Air].map(|it| &self.aspects[it as usize].1);
        let entries = (families.into_iter().flatten()).flat_map(|&it| &self.families[it].entries);
        entries.filter_map(|it| it.visit.as_ref())
    }
}

impl Members {
    fn promise(&self, compass: &Compass) -> Promise {
        let left = match self.draw {
            Draw::Nothing => 0.0,
            Draw::Body(place) => compass.left(place),
            Draw::Changes(count) => -TILES_PER_CHANGE * count as f32,
        };
        let deaths = self.deaths;
        Promise { left, deaths }
    }
}

/// The bytes that dropping it gives back.
fn freed(visit: Option<Visit>) -> usize {
    let last = visit.and_then(|it| Arc::into_inner(it.snapshot));
    last.map_or(0, |it| it.bytes())
}
