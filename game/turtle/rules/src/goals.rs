//! Three goals at a time. One that a run has met gives its place to another.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const GOALS_AT_A_TIME: usize = 3;

/// What a goal can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Stars,
    Trails,
    NearMisses,
    LaneChanges,
    Seconds,
    Score,
}

/// How many of each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Deeds(BTreeMap<Deed, u64>);

impl Deeds {
    pub fn count(&self, deed: Deed) -> u64 {
        self.0.get(&deed).copied().unwrap_or_default()
    }

    pub fn add(&mut self, deed: Deed, more: u64) {
        if more > 0 {
            self.0.insert(deed, self.count(deed).saturating_add(more));
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().copied().fold(0, u64::saturating_add)
    }
}

impl FromIterator<(Deed, u64)> for Deeds {
    fn from_iter<T: IntoIterator<Item = (Deed, u64)>>(counts: T) -> Self {
        let mut deeds = Self::default();
        (counts.into_iter()).for_each(|(deed, count)| deeds.add(deed, count));
        deeds
    }
}

/// The id of a goal's node, which stays whatever is changed in the Inspector.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GoalId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub id: GoalId,
    pub title: String,
    pub asks: Deeds,
    /// Otherwise runs add up.
    pub in_one_run: bool,
    pub coins: u32,
}

/// One of the three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quest<'a> {
    pub goal: &'a Goal,
    /// No more than the goal asks.
    pub done: Deeds,
}

impl Quest<'_> {
    pub fn is_met(&self) -> bool {
        self.done == self.goal.asks
    }
}

/// What a run did, and the goals that there were.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feats {
    pub goals: Vec<Goal>,
    pub deeds: Deeds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoalBook {
    /// In their places on the screen, each with what earlier runs have done for it.
    pub open: Vec<(GoalId, Deeds)>,
    /// How often each has been met.
    pub met: BTreeMap<GoalId, u64>,
}

impl GoalBook {
    /// The goals for a run that has done `deeds`. A free place goes to the first of `goals` among
    /// those that have been met least often.
    pub fn quests<'a>(&self, goals: &'a [Goal], deeds: &Deeds) -> Vec<Quest<'a>> {
        let is_open = |goal: &&Goal| self.open.iter().any(|(id, _)| *id == goal.id);
        let mut waiting = Vec::from_iter(goals.iter().filter(|it| !is_open(it)));
        waiting.sort_by_key(|goal| self.met.get(&goal.id));
        let (mut waiting, nothing) = (waiting.into_iter(), Deeds::default());
        let quest = |place: usize| {
            let kept = (self.open.get(place))
                .and_then(|(id, before)| Some((goals.iter().find(|it| it.id == *id)?, before)));
            let (goal, before) = kept.or_else(|| Some((waiting.next()?, &nothing)))?;
            let before = if goal.in_one_run { &nothing } else { before };
            let done = goal.asks.0.iter().map(|(&deed, &asked)| {
                let count = before.count(deed).saturating_add(deeds.count(deed));
                (deed, count.min(asked))
            });
            let done = done.collect();
            Some(Quest { goal, done })
        };
        (0..GOALS_AT_A_TIME).filter_map(quest).collect()
    }

    /// Notes a finished run, and gives the coins for the goals that it met.
    pub fn note(&mut self, Feats { goals, deeds }: &Feats) -> u64 {
        let quests = self.quests(goals, deeds);
        if quests.is_empty() {
            return 0;
        }
        let mut coins = 0;
        for quest in quests.iter().filter(|it| it.is_met()) {
            let times = self.met.entry(quest.goal.id.clone()).or_default();
            *times = times.saturating_add(1);
            coins += u64::from(quest.goal.coins);
        }
        let stays = |goal: &Goal| quests.iter().any(|it| it.goal == goal && !it.is_met());
        let mut waiting = Vec::from_iter(goals.iter().filter(|it| !stays(it)));
        waiting.sort_by_key(|it| (quests.iter().any(|q| q.goal == *it), self.met.get(&it.id)));
        let mut waiting = waiting.into_iter();
        let next = |quest: &Quest| match quest.is_met() {
            true => Some((waiting.next()?.id.clone(), Deeds::default())),
            false if quest.goal.in_one_run => Some((quest.goal.id.clone(), Deeds::default())),
            false => Some((quest.goal.id.clone(), quest.done.clone())),
        };
        self.open = quests.iter().filter_map(next).collect();
        coins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each asks for as many stars as its name says. Only 5 must be done in one run.
    fn goals(stars: &[u32]) -> Vec<Goal> {
        let goal = |&stars: &u32| Goal {
            id: GoalId(stars.to_string()),
            title: String::new(),
            asks: Deeds::from_iter([(Deed::Stars, stars.into())]),
            in_one_run: stars == 5,
            coins: 10 * stars,
        };
        stars.iter().map(goal).collect()
    }

    fn run(book: &mut GoalBook, goals: &[Goal], stars: u64) -> u64 {
        book.note(&Feats {
            goals: goals.into(),
            deeds: Deeds::from_iter([(Deed::Stars, stars), (Deed::Score, 99)]),
        })
    }

    fn shown(book: &GoalBook, goals: &[Goal]) -> String {
        let words = |it: &Quest| format!("{}/{} ", it.done.total(), it.goal.id.0);
        let quests = book.quests(goals, &Deeds::default());
        quests.iter().map(words).collect()
    }

    #[test]
    fn a_met_goal_pays_once_and_gives_its_place_to_the_next_and_they_come_round_again() {
        let (goals, mut book) = (goals(&[4, 2, 5, 7, 9]), GoalBook::default());
        assert_eq!(shown(&book, &goals), "0/4 0/2 0/5 ");
        assert_eq!(run(&mut book, &goals, 3), 20);
        assert_eq!(shown(&book, &goals), "3/4 0/7 0/5 ");
        assert_eq!(run(&mut book, &goals, 3), 40);
        assert_eq!(shown(&book, &goals), "0/9 3/7 0/5 ");
        assert_eq!(run(&mut book, &goals, 5), 120);
        assert_eq!(shown(&book, &goals), "5/9 0/4 0/2 ");
    }

    #[test]
    fn goals_may_be_reordered_deleted_or_missing_under_a_save() {
        let mut book = GoalBook::default();
        run(&mut book, &goals(&[4, 6, 8, 9]), 1);
        assert_eq!(run(&mut book, &[], 50), 0);
        assert_eq!(shown(&book, &goals(&[9, 8, 4])), "1/4 0/9 1/8 ");
        assert_eq!(run(&mut book, &goals(&[4]), 3), 40);
        assert_eq!(shown(&book, &goals(&[4])), "0/4 ");
    }
}
