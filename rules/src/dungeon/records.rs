//! The dungeon's part of the save: days cleared, rewards, and runs that were left.

use super::{Bookmark, Difficulty, Loadout, PartySize};
use crate::day::Day;
use crate::input::Seat;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A style's trophy and cosmetic, in one difficulty's trim.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Reward {
    pub style: String,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub ticks: u32,
    pub party: PartySize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClearedDay {
    pub bests: BTreeMap<Difficulty, Best>,
    /// Whether it was cleared by a run that began on that very day.
    pub on_the_day: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftRun {
    pub difficulty: Difficulty,
    pub party: PartySize,
    /// The day on which it was first begun, which need not be its dungeon's.
    pub began: Day,
    pub bookmark: Bookmark,
}

impl LeftRun {
    /// Whether it has got past the first room, so that there is something to lose.
    pub fn is_under_way(&self) -> bool {
        self.bookmark.trail.visited.len() > 1
    }

    /// It goes on with the party that it had, so that its time can be compared.
    pub fn resumed(&self) -> Loadout {
        Loadout {
            party: self.party,
            difficulty: self.difficulty,
            resume: Some(self.bookmark.clone()),
            ..Loadout::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pub days: BTreeMap<Day, ClearedDay>,
    /// One for each day's dungeon at most.
    pub left: BTreeMap<Day, LeftRun>,
    pub rewards: BTreeSet<Reward>,
    pub worn: [Option<Reward>; Seat::ALL.len()],
    /// The one last chosen.
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Left(Day, LeftRun),
    Cleared {
        day: Day,
        began: Day,
        reward: Reward,
        time: Best,
    },
    Wear(Seat, Option<Reward>),
    Choose(Difficulty),
}

impl Records {
    pub fn apply(&mut self, change: &Change) {
        match change.clone() {
            Change::Left(day, run) => _ = self.left.insert(day, run),
            Change::Cleared {
                day,
                began,
                reward,
                time,
            } => {
                let cleared = self.days.entry(day).or_default();
                cleared.on_the_day |= began == day;
                let best = cleared.bests.entry(reward.difficulty).or_insert(time);
                if time.ticks < best.ticks {
                    *best = time;
                }
                self.rewards.insert(reward);
                self.left.remove(&day);
            }
            Change::Wear(seat, reward) => {
                self.worn[seat.index()] = reward.filter(|reward| self.rewards.contains(reward));
            }
            Change::Choose(difficulty) => self.difficulty = difficulty,
        }
    }

    pub fn best(&self, day: Day, difficulty: Difficulty) -> Option<Best> {
        self.days.get(&day)?.bests.get(&difficulty).copied()
    }

    pub fn streak_up_to(&self, last: Day) -> usize {
        let counts = |day: &Day| self.days.get(day).is_some_and(|day| day.on_the_day);
        std::iter::successors(Some(last), |day| day.previous())
            .take_while(counts)
            .count()
    }

    /// Days in a row, each cleared on the day. A streak is not over while today can still be played.
    pub fn streak(&self, today: Day) -> usize {
        let to_yesterday = today.previous().map_or(0, |day| self.streak_up_to(day));
        self.streak_up_to(today).max(to_yesterday)
    }

    pub fn longest_streak(&self) -> usize {
        let (mut longest, mut length, mut last) = (0, 0, None);
        for (&day, _) in self.days.iter().filter(|(_, day)| day.on_the_day) {
            length = if day.previous() == last {
                length + 1
            } else {
                1
            };
            (longest, last) = (longest.max(length), Some(day));
        }
        longest
    }

    /// What a player puts on next: each reward in turn, and then nothing.
    pub fn next_to_wear(&self, seat: Seat, exists: impl Fn(&Reward) -> bool) -> Option<Reward> {
        let worn = self.worn[seat.index()].as_ref();
        (self.rewards.iter())
            .find(|&reward| Some(reward) > worn && exists(reward))
            .cloned()
    }
}
