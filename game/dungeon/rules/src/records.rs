//! The dungeon's part of the save: days cleared, rewards, and runs that were left.

use super::{Bookmark, Loadout};
use rules::day::Day;
use rules::input::Seat;
use rules::party::{Difficulty, PartySize};
use rules::perk::PerkId;
use rules::run::Aid;
use rules::save::{SavePart, add_field};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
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
    pub assisted_days: BTreeMap<Day, ClearedDay>,
    pub assisted_rewards: BTreeSet<Reward>,
    pub worn: [Option<Reward>; Seat::ALL.len()],
    /// The one last chosen.
    pub difficulty: Difficulty,
    /// Every boon and twist that a party has held.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub found: BTreeSet<PerkId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordChange {
    Left(Day, LeftRun),
    Cleared {
        day: Day,
        began: Day,
        reward: Reward,
        time: Best,
        aid: Aid,
    },
    Wear(Seat, Option<Reward>),
    Choose(Difficulty),
}

impl SavePart for Records {
    const KEY: &'static str = "dungeon";
    const VERSION: u64 = 4;
    const REQUIRED_SINCE: Option<u64> = Some(2);

    type Change = RecordChange;

    /// Version 3 keeps assisted runs' records apart. Version 4 adds perks, of which an earlier
    /// one has none.
    fn migrate(version: u64, part: &mut Value) -> Option<()> {
        if version >= 3 {
            return Some(());
        }
        add_field(part, "assisted_days", json!({}))?;
        add_field(part, "assisted_rewards", json!([]))
    }

    fn has_found(&self, perk: &PerkId) -> bool {
        self.found.contains(perk)
    }

    fn apply(&mut self, change: &RecordChange) {
        match change.clone() {
            RecordChange::Left(day, run) => {
                let held = run.bookmark.trail.perks.iter();
                self.found.extend(held.map(|perk| perk.id.clone()));
                self.left.insert(day, run);
            }
            RecordChange::Cleared {
                day,
                began,
                reward,
                time,
                aid,
            } => {
                let days = aid.pick(&mut self.days, &mut self.assisted_days);
                let cleared = days.entry(day).or_default();
                cleared.on_the_day |= began == day;
                let best = cleared.bests.entry(reward.difficulty).or_insert(time);
                if time.ticks < best.ticks {
                    *best = time;
                }
                (aid.pick(&mut self.rewards, &mut self.assisted_rewards)).insert(reward);
                self.left.remove(&day);
            }
            RecordChange::Wear(seat, reward) => {
                self.worn[seat.index()] = reward.filter(|reward| self.won(reward).is_some());
            }
            RecordChange::Choose(difficulty) => self.difficulty = difficulty,
        }
    }
}

impl Records {
    pub fn cleared(&self, day: Day, aid: Aid) -> Option<&ClearedDay> {
        aid.pick(&self.days, &self.assisted_days).get(&day)
    }

    pub fn best(&self, day: Day, difficulty: Difficulty, aid: Aid) -> Option<Best> {
        self.cleared(day, aid)?.bests.get(&difficulty).copied()
    }

    /// How a reward was won, if it was. Winning it unaided takes the mark away.
    pub fn won(&self, reward: &Reward) -> Option<Aid> {
        let has = |aid: &Aid| (aid.pick(&self.rewards, &self.assisted_rewards)).contains(reward);
        Aid::ALL.into_iter().find(has)
    }

    /// Whether a day adds to a streak. An assisted streak takes both kinds of clear.
    pub fn is_on_the_day(&self, day: Day, streak: Aid) -> bool {
        let counts = |aid| self.cleared(day, aid).is_some_and(|day| day.on_the_day);
        counts(Aid::Unaided) || counts(streak)
    }

    pub fn streak_up_to(&self, last: Day, aid: Aid) -> usize {
        std::iter::successors(Some(last), |day| day.previous())
            .take_while(|&day| self.is_on_the_day(day, aid))
            .count()
    }

    /// Days in a row, each cleared on the day. A streak is not over while today can still be played.
    pub fn streak(&self, today: Day, aid: Aid) -> usize {
        let to_yesterday = (today.previous()).map_or(0, |day| self.streak_up_to(day, aid));
        self.streak_up_to(today, aid).max(to_yesterday)
    }

    pub fn longest_streak(&self, aid: Aid) -> usize {
        let days = self.days.keys().chain(self.assisted_days.keys());
        let days: BTreeSet<_> = days.filter(|&&day| self.is_on_the_day(day, aid)).collect();
        let (mut longest, mut length, mut last) = (0, 0, None);
        for &day in days {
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
        (self.rewards.union(&self.assisted_rewards))
            .find(|&reward| Some(reward) > worn && exists(reward))
            .cloned()
    }
}
