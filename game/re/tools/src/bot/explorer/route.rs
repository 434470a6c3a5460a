//! Finding a chain of links to the goal. Corpses are planned only where no other way is left.

use super::chart::Chart;
use super::links::{Deed, Key, Link, Spot};
use super::rect::Rect;
use super::survey::{links_from, sight};
use check::bot::Patience;
use fyrox::fxhash::{FxHashMap, FxHashSet};
use rand::Rng;
use rules::seed::Seed;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

/// What each corpse in a row of planned ones must gain to be worth trying, in tiles.
const CORPSE_WORTH: f32 = 1.5;
/// A corpse that has moved less than this, in tiles, changes no link.
const SAME_PLACE: f32 = 0.06;
/// The most that a whim holds against a column, in tiles.
const WHIM: f32 = 5.0;
/// With more links than this, which take about 120 MB, it forgets them and finds them again.
const MOST_LINKS: usize = 2_000_000;
/// A route's search stops after this many visits, which take about 200 MB.
const MOST_VISITS: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Spot,
    pub link: Link,
}

impl Leg {
    fn key(&self) -> (Key, Key) {
        (self.from.key(), self.link.end.key())
    }
}

pub struct Route {
    pub legs: VecDeque<Leg>,
    /// How far from the goal it ends, in tiles, if it only leads as near as the hero can get.
    pub falls_short: Option<f32>,
}

impl Route {
    pub fn corpses(&self) -> usize {
        self.legs
            .iter()
            .filter(|leg| leg.link.deed.takes_a_life())
            .count()
    }
}

/// The chart, with the links that are known so far.
pub struct Atlas {
    pub chart: Chart,
    /// Makes some columns look worse for corpses, so that another go builds elsewhere.
    pub whim: Option<Seed>,

    links: FxHashMap<Key, (Spot, Rc<[Link]>)>,
    /// How many those hold in all.
    link_count: usize,
    /// Links that the chart allows and the physics does not.
    banned: FxHashSet<(Key, Key)>,
}

struct Visit {
    leg: Option<Leg>,
    parent: usize,
    cost: f32,
    /// The planned corpses since the last real ground.
    corpses: u32,
}

impl Atlas {
    pub fn new(chart: Chart) -> Self {
        Self {
            chart,
            whim: None,
            links: FxHashMap::default(),
            link_count: 0,
            banned: FxHashSet::default(),
        }
    }

    pub fn ban(&mut self, leg: &Leg) {
        self.banned.insert(leg.key());
    }

    pub fn has_bans(&self) -> bool {
        !self.banned.is_empty()
    }

    pub fn lift_bans(&mut self) {
        self.banned.clear();
    }

    /// Forgets the links near each corpse that has come, gone or moved.
    pub fn set_corpses(&mut self, now: Vec<Rect>) {
        let is_same =
            |a: &Rect, b: &Rect| (a.left - b.left).abs().max((a.top - b.top).abs()) < SAME_PLACE;
        let before = std::mem::take(&mut self.chart.corpses);
        let gone = before
            .iter()
            .filter(|old| !now.iter().any(|new| is_same(old, new)));
        let mut changed: Vec<_> = gone.copied().collect();
        for new in now {
            let old = before.iter().find(|old| is_same(old, &new));
            changed.extend(old.is_none().then_some(new));
            self.chart.corpses.push(*old.unwrap_or(&new));
        }
        let sight = sight(&self.chart);
        if !changed.is_empty() {
            self.links.retain(|_, (spot, _)| {
                changed.iter().all(|corpse| {
                    (corpse.middle() - spot.x)
                        .abs()
                        .max((corpse.top - spot.y).abs())
                        > sight
                })
            });
            self.link_count = self.links.values().map(|(_, links)| links.len()).sum();
        }
    }

    fn links_from(&mut self, spot: Spot) -> Rc<[Link]> {
        if self.link_count > MOST_LINKS {
            (self.links, self.link_count) = Default::default();
        }
        let known = self.links.entry(spot.key()).or_insert_with(|| {
            let links = links_from(&self.chart, spot);
            self.link_count += links.len();
            (spot, links.into())
        });
        known.1.clone()
    }

    fn dislike(&self, spot: Spot) -> f32 {
        self.whim.map_or(0.0, |Seed(whim)| {
            Seed(whim ^ spot.x as u64)
                .stream("whim")
                .random_range(0.0..WHIM)
        })
    }

    /// All real ground within reach is tried before any corpse, and corpses nearest the goal first.
    /// `None` if the time runs out.
    pub fn route(&mut self, start: Spot, patience: &mut Patience) -> Option<Route> {
        // A rank is no sum of costs. With `pathfinding`'s A*, which needs one, the bot was slower and lost a wall.
        let mut visits = vec![Visit {
            leg: None,
            parent: 0,
            cost: 0.0,
            corpses: 0,
        }];
        let mut open = BinaryHeap::from([Reverse((false, 0, 0))]);
        let (mut done, mut cheapest) = (FxHashSet::default(), FxHashMap::default());
        let mut nearest = (f32::INFINITY, 0);
        while let Some(Reverse((_, _, index))) = open.pop().filter(|_| visits.len() < MOST_VISITS) {
            let Visit {
                leg, cost, corpses, ..
            } = visits[index];
            if leg.is_some_and(|leg| leg.link.deed == Deed::Finish) {
                return Some(trace(&visits, index, None));
            }
            let from = leg.map_or(start, |leg| leg.link.end);
            if !done.insert(from.key()) {
                continue;
            }
            if !patience.lasts() {
                return None;
            }
            let left = self.chart.way_to_goal(from.x, from.y);
            if from.pile == 0 && left < nearest.0 {
                nearest = (left, index);
            }
            let links = match leg {
                Some(_) => self.links_from(from),
                None => links_from(&self.chart, start).into(),
            };
            for &link in links.iter() {
                let (leg, end) = (Leg { from, link }, link.end);
                let corpses = if end.pile > 0 { corpses + 1 } else { 0 };
                if end.pile > self.chart.outlook.highest_pile
                    || corpses > self.chart.most_corpses
                    || self.banned.contains(&leg.key())
                {
                    continue;
                }
                let cost = cost + link.cost;
                let left = self.chart.way_to_goal(end.x, end.y);
                let rank = match end.pile {
                    0 => cost + left * 8.0,
                    pile => {
                        left + CORPSE_WORTH * (corpses + u32::from(pile)) as f32
                            + link.cost * 0.002
                            + self.dislike(end)
                    }
                };
                let best = cheapest
                    .entry((end.key(), link.deed == Deed::Finish))
                    .or_insert(f32::INFINITY);
                if rank < *best {
                    *best = rank;
                    open.push(Reverse((end.pile > 0, (rank * 100.0) as u64, visits.len())));
                    visits.push(Visit {
                        leg: Some(leg),
                        parent: index,
                        cost,
                        corpses,
                    });
                }
            }
        }
        Some(trace(&visits, nearest.1, Some(nearest.0)))
    }
}

fn trace(visits: &[Visit], mut index: usize, falls_short: Option<f32>) -> Route {
    let mut legs = VecDeque::new();
    while let Some(leg) = visits[index].leg {
        legs.push_front(leg);
        index = visits[index].parent;
    }
    Route { legs, falls_short }
}
