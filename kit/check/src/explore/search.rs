//! Going back to situations and playing on from them, round after round.

use super::archive::{Archive, Cost, News, Visit};
use super::compass::Compass;
use super::crew::Crew;
use super::follow::Plan;
use super::habits::Habits;
use super::lane::{self, Errand, Haul, Shift};
use super::niche::{Aspect, niches_of};
use super::outing::Outing;
use super::quest::{Knowledge, Quest, Target};
use super::scout::Snapshot;
use super::situation::Situation;
use super::trace::{Link, StepId, Tip, Trace};
use super::track::Sample;
use crate::bot::Patience;
use fyrox::core::parking_lot::{RwLock, RwLockReadGuard};
use fyrox::fxhash::{FxHashMap, hash64};
use rules::finding::Spot;
use rules::seed::Seed;
use sim::space::{Vec2, mirror};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

/// What one search may remember. Past that it forgets situations, and finds them again if need be.
const MOST_BYTES: usize = 256 << 20;
/// A lane has at least this many errands at the start of a round.
const ERRANDS: usize = 10;
/// It is stuck after this many ticks with no new place or change, and so many more for each place
/// that it knows.
const PATIENCE_TICKS: (u64, u64) = (15_000, 120);
/// It holds on this many times as long while it still finds new combinations.
const COMBINING: u64 = 3;
/// For so many ticks after it has got nearer to its aim, each lane first has so many errands from the
/// foremost places.
const SPRINT: (u64, usize) = (8_000, 3);

pub struct Search {
    knowledge: Arc<RwLock<Knowledge>>,
    habits: Arc<Habits>,
    queues: Vec<VecDeque<Errand>>,
    outings: u64,
    ticks: u64,
    /// When it last had major news, and when any.
    news_at: [u64; 2],
    /// When it last came upon a new place.
    new_place_at: u64,
    /// When it last got nearer to its aim.
    nearer_at: u64,
    most_bytes: usize,
    is_full: bool,
}

impl Search {
    /// `known` is how a real run went on from `root`. It starts with those situations too.
    pub fn new(
        quest: Quest,
        compass: Compass,
        habits: Arc<Habits>,
        root: Arc<Snapshot>,
        known: &[Sample],
    ) -> Self {
        let knowledge = Knowledge {
            quest,
            compass,
            given: root.situation.facts.clone(),
            archive: Archive::default(),
            trace: Trace::default(),
            arrivals: Default::default(),
            met: Default::default(),
            flow: Default::default(),
        };
        let mut haul = Haul::default();
        let mut keep = |snapshot: Arc<Snapshot>, tip| {
            let niches = niches_of(&snapshot.situation, &knowledge.given, &habits);
            haul.visits.push((Visit { snapshot, tip }, niches));
        };
        keep(root, None);
        let is_open = |it: &Situation| !quest.forbids(it) && !quest.ends_at(it);
        let (mut links, mut before) = (Vec::new(), None);
        for (nth, sample) in (0..).zip(known.iter().take_while(|it| is_open(&it.situation))) {
            let step = sample.step;
            links.push(Link { step, before });
            before = Some(StepId { batch: 0, nth });
            if let Some(snapshot) = &sample.snapshot {
                keep(snapshot.clone(), before);
            }
        }
        let mut search = Self {
            knowledge: Arc::new(RwLock::new(knowledge)),
            habits,
            queues: Vec::new(),
            outings: 0,
            ticks: 0,
            news_at: [0; 2],
            new_place_at: 0,
            nearer_at: 0,
            most_bytes: MOST_BYTES,
            is_full: false,
        };
        search.take_in(Haul { links, ..haul });
        search
    }

    /// For one of so many that go on side by side.
    pub fn share_memory_among(&mut self, searches: usize) {
        self.most_bytes = MOST_BYTES / searches.max(1);
    }

    pub fn knowledge(&self) -> RwLockReadGuard<'_, Knowledge> {
        self.knowledge.read()
    }

    /// How many it has played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn ticks_since_new_place(&self) -> u64 {
        self.ticks - self.new_place_at
    }

    pub fn ticks_since_getting_nearer(&self) -> u64 {
        self.ticks - self.nearer_at
    }

    /// Forgets all that took more deaths since the last checkpoint, and every arrival.
    pub fn allow_deaths(&mut self, most: u32) {
        let knowledge = &mut *self.knowledge.write();
        knowledge.quest.most_deaths = most;
        (knowledge.archive).drop_where(|_, visit| visit.snapshot.situation.recent_deaths > most);
        knowledge.arrivals.clear();
        self.queues.clear();
        self.news_at = [self.ticks; 2];
    }

    /// Whether it has long since met anything new.
    pub fn is_stuck(&self) -> bool {
        let long = PATIENCE_TICKS.0 + PATIENCE_TICKS.1 * self.knowledge().archive.places as u64;
        let [major, any] = self.news_at.map(|then| self.ticks - then);
        self.is_full || major > long * COMBINING || major > long && any > long / 4
    }

    pub fn play_round(&mut self, crew: &mut Crew, patience: &mut Patience) {
        self.queues.resize_with(crew.size(), VecDeque::new);
        let deadline = (patience.time_left()).and_then(|left| Instant::now().checked_add(left));
        let first_batch = self.knowledge().trace.next_batch();
        let mut shifts = Vec::new();
        for (batch, mut errands) in (first_batch..).zip(std::mem::take(&mut self.queues)) {
            let wanted = ERRANDS.saturating_sub(errands.len());
            errands.extend((0..wanted).filter_map(|_| self.next_errand(Archive::pick)));
            if self.nearer_at > 0 && self.ticks_since_getting_nearer() < SPRINT.0 {
                for _ in 0..SPRINT.1 {
                    if let Some(errand) = self.next_errand(Archive::pick_foremost) {
                        errands.push_front(errand);
                    }
                }
                errands.truncate(ERRANDS);
            }
            shifts.push(Shift {
                errands,
                batch,
                deadline,
            });
        }
        let knowledge = self.knowledge.clone();
        let work = move |scout: &mut _, shift| lane::work(scout, &knowledge.read(), shift);
        for mut haul in crew.share(shifts, work) {
            self.queues.push(std::mem::take(&mut haul.unfinished));
            // With nothing left to try, it must still come to be stuck.
            haul.ticks = haul.ticks.max(lane::ROUND_TICKS);
            self.take_in(haul);
        }
        self.keep_within_memory();
    }

    fn next_errand(&mut self, pick: fn(&mut Archive) -> Option<(Visit, Aspect)>) -> Option<Errand> {
        let knowledge = &mut *self.knowledge.write();
        let (from, aspect) = pick(&mut knowledge.archive)?;
        self.outings += 1;
        let past = knowledge.trace.back_from(from.tip, &[]).map(|it| it.1);
        let (situation, chance) = (
            &from.snapshot.situation,
            Seed(self.outings).stream("outing"),
        );
        let outing = Outing::new(situation, aspect, past, knowledge, &self.habits, chance);
        Some(Errand { from, outing })
    }

    fn take_in(&mut self, haul: Haul) {
        let knowledge = &mut *self.knowledge.write();
        self.ticks += u64::from(haul.ticks);
        knowledge.trace.add(haul.links);
        knowledge.met.extend(haul.met);
        knowledge.flow.extend(haul.flow);
        for (target, visit) in haul.arrivals {
            if knowledge.wants_arrival(target, Cost::of(&visit.snapshot.situation.sight)) {
                knowledge.arrivals.insert(target, visit);
            }
        }
        let (places, nearest) = (knowledge.archive.places, knowledge.archive.nearest);
        for (visit, niches) in haul.visits {
            match knowledge.archive.offer(&visit, &niches, &knowledge.compass) {
                News::Major => self.news_at = [self.ticks; 2],
                News::Minor => self.news_at[1] = self.ticks,
                News::None => {}
            }
        }
        if knowledge.archive.places > places {
            self.new_place_at = self.ticks;
        }
        if knowledge.archive.nearest.map(f32::round) < nearest.map(f32::round) {
            self.nearer_at = self.ticks;
        }
    }

    fn keep_within_memory(&mut self) {
        let knowledge = &mut *self.knowledge.write();
        let bytes = |it: &Knowledge| it.archive.bytes() + it.trace.bytes();
        if bytes(knowledge) > self.most_bytes {
            let goes = |visit: &Visit| hash64(&(visit.tip, self.ticks)) >> 62 > 0;
            (knowledge.archive).drop_where(|aspect, visit| aspect != Aspect::Ground && goes(visit));
            self.is_full = bytes(knowledge) > self.most_bytes / 8 * 7;
        }
    }

    pub fn steer(&mut self, compass: Compass) {
        let knowledge = &mut *self.knowledge.write();
        knowledge.archive.steer(&compass);
        knowledge.compass = compass;
    }

    /// The way to a situation.
    pub fn plan(&self, tip: Tip) -> Plan {
        let knowledge = self.knowledge();
        let back = knowledge.trace.back_from(tip, &[]);
        let (mut ids, mut steps): (Vec<_>, Vec<_>) = back.map(|(id, step)| (id, *step)).unzip();
        ids.reverse();
        steps.reverse();
        Plan {
            exact: ids.partition_point(|id| id.batch == 0),
            steps,
        }
    }

    /// Forgets all that came of a way from its step `lost_at` on, since no real run can follow it.
    pub fn disbelieve(&mut self, tip: Tip, lost_at: usize) {
        let knowledge = &mut *self.knowledge.write();
        let way: Vec<_> = knowledge.trace.back_from(tip, &[]).map(|it| it.0).collect();
        let from_lost = &way[..way.len().saturating_sub(lost_at).max(1).min(way.len())];
        let Some(&root) = from_lost.last() else {
            return;
        };
        let follows = knowledge.trace.descendants(root);
        knowledge.archive.drop_where(|_, visit| follows(visit.tip));
        knowledge.arrivals.retain(|_, visit| !follows(visit.tip));
        for queue in &mut self.queues {
            queue.retain(|errand| !follows(errand.from.tip));
        }
    }

    /// The best of the arrivals that are wanted.
    pub fn arrival(&self, is_wanted: impl Fn(Target) -> bool) -> Option<(Target, Visit)> {
        let knowledge = self.knowledge();
        let wanted = (knowledge.arrivals.iter()).filter(|(target, _)| is_wanted(**target));
        let best = wanted.min_by_key(|(target, visit)| {
            (
                **target != Target::Goal,
                Cost::of(&visit.snapshot.situation.sight),
            )
        });
        best.map(|(&target, visit)| (target, visit.clone()))
    }

    /// The place nearest to the aim at which the hero has stood, and how far that is in tiles.
    pub fn furthest(&self) -> Option<(Tip, f32)> {
        let knowledge = self.knowledge();
        let steady = (knowledge.archive.places()).filter(|it| it.snapshot.situation.is_steady());
        let left = |visit: &Visit| knowledge.compass.left(visit.snapshot.situation.sight.place);
        steady
            .map(|it| (it.tip, left(it)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Every tile that the hero has been on.
    pub fn spots(&self) -> Vec<Spot> {
        let (knowledge, mut fewest) = (self.knowledge(), FxHashMap::default());
        for visit in knowledge
            .archive
            .places()
            .chain(knowledge.arrivals.values())
        {
            let situation = &visit.snapshot.situation;
            let deaths = fewest.entry(situation.stance().tile).or_insert(u32::MAX);
            *deaths = situation.recent_deaths.min(*deaths);
        }
        Vec::from_iter(fewest.into_iter().map(|(tile, deaths)| Spot {
            place: mirror(Vec2::new(tile.x as f32, tile.y as f32)).into(),
            deaths,
        }))
    }
}
