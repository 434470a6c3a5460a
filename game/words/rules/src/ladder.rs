//! The difficulties and starting bags, and which of them a player has opened.

use super::{Changes, Endless, Label, Terms};
use rules::day::Day;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A rung or a bag.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub label: Label,
    /// How many runs must have been won to open it.
    pub wins: u64,
    pub changes: Changes,
}

/// The first rung and the first bag are the level as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ladder {
    /// The easiest first.
    pub rungs: Vec<Variant>,
    pub bags: Vec<Variant>,
    pub endless: Option<Endless>,
}

/// A rung and a bag, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footing {
    pub rung: usize,
    pub bag: usize,
}

/// How far a player has come in one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Climb {
    /// The ids of the bags that each rung has been won with, by its id.
    pub won: BTreeMap<String, BTreeSet<String>>,
    /// The ids of the rung and the bag that a new run has.
    pub chosen: [String; 2],
    /// The furthest endless round, or zero.
    pub endless_round: u64,
}

impl Ladder {
    /// What the screen has room for, of rungs and of bags.
    pub const MOST: usize = 8;

    pub fn terms(&self, Footing { rung, bag }: Footing) -> Terms {
        let label = |all: &[Variant], index: usize| {
            Some(all.get(index).filter(|_| index > 0)?.label.clone())
        };
        let chosen = self.rungs.iter().take(rung + 1).chain(self.bags.get(bag));
        Terms {
            rung: label(&self.rungs, rung),
            bag: label(&self.bags, bag),
            changes: chosen.fold(Changes::default(), |all, it| all.and(&it.changes)),
            ..Terms::default()
        }
    }

    /// The first rung, with each bag in its turn, whether or not it has been opened.
    pub fn footing_on(&self, day: Day) -> Footing {
        let bag = day.seed().0.checked_rem(self.bags.len() as u64);
        Footing {
            rung: 0,
            bag: bag.unwrap_or(0) as usize,
        }
    }

    pub fn terms_on(&self, day: Day) -> Terms {
        Terms {
            day: Some(day),
            ..self.terms(self.footing_on(day))
        }
    }
}

/// A ladder as one player finds it.
#[derive(Clone, Copy, Debug)]
pub struct Ascent<'a> {
    pub ladder: &'a Ladder,
    pub climb: &'a Climb,
    /// In the level, on any rung.
    pub wins: u64,
}

impl Ascent<'_> {
    pub fn has_won(&self, rung: &Variant) -> bool {
        self.climb.won.contains_key(&rung.label.id)
    }

    pub fn has_won_with(&self, rung: &Variant, bag: &Variant) -> bool {
        (self.climb.won.get(&rung.label.id)).is_some_and(|bags| bags.contains(&bag.label.id))
    }

    /// A win on any higher rung counts too, so a rung that is put in later closes none.
    pub fn is_rung_open(&self, rung: usize) -> bool {
        let rungs = &self.ladder.rungs;
        let is_reached = || rungs[rung - 1..].iter().any(|it| self.has_won(it));
        (rungs.get(rung)).is_some_and(|own| rung == 0 || self.wins >= own.wins && is_reached())
    }

    pub fn is_bag_open(&self, bag: usize) -> bool {
        (self.ladder.bags.get(bag)).is_some_and(|own| self.wins >= own.wins)
    }

    /// The first takes the place of a rung or a bag that has gone, or is closed.
    pub fn footing_of(&self, [rung, bag]: [&str; 2]) -> Footing {
        let find = |all: &[Variant], id: &str| all.iter().position(|it| it.label.id == id);
        let rung = find(&self.ladder.rungs, rung).filter(|&it| self.is_rung_open(it));
        let bag = find(&self.ladder.bags, bag).filter(|&it| self.is_bag_open(it));
        Footing {
            rung: rung.unwrap_or(0),
            bag: bag.unwrap_or(0),
        }
    }

    pub fn chosen(&self) -> Footing {
        self.footing_of(self.climb.chosen.each_ref().map(String::as_str))
    }

    /// The names of the open rungs and bags.
    pub fn open(&self) -> Vec<String> {
        let Ladder { rungs, bags, .. } = self.ladder;
        let rungs = (rungs.iter().enumerate()).filter(|&(rung, _)| self.is_rung_open(rung));
        let bags = (bags.iter().enumerate()).filter(|&(bag, _)| self.is_bag_open(bag));
        Vec::from_iter(rungs.chain(bags).map(|(_, it)| it.label.name.clone()))
    }
}
