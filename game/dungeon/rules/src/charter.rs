//! What a day has beyond its rooms: its mix of them, its twist, and the boons on offer.

use crate::boon::CARDS;
use crate::challenge::ChallengeKind;
use crate::plan::{Deck, Plan, RoomId};
use rand::seq::{IndexedRandom, SliceRandom};
use rules::day::Day;
use rules::perk::{PerkId, Rarity};
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

/// The prefab that a designer writes the next one in.
pub const CHARTER_FILE: &str = "data/prefabs/dungeon/charter.rgs";

/// As the schedule holds it, so that a day that has begun keeps its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    pub deck: Deck,
    /// In each fight room.
    pub waves: u32,
    pub challenges: Vec<ChallengeKind>,
    /// They take turns, a day each.
    pub twists: Vec<PerkId>,
    pub boons: Vec<(PerkId, Rarity)>,
}

/// The plan of a seed whose day has this charter, or none.
pub fn plan_under(charter: Option<&Charter>, seed: Seed) -> Plan {
    charter.map_or_else(|| Plan::of(seed), |it| Plan::dealt(seed, &it.deck))
}

impl Charter {
    /// Its twists, and then its boons.
    pub fn perks(&self) -> impl Iterator<Item = &PerkId> {
        (self.twists.iter()).chain(self.boons.iter().map(|(id, _)| id))
    }

    pub fn twist_on(&self, day: Day) -> Option<&PerkId> {
        let digits = day.seed().0;
        // Every month counts as 31 days, which at worst skips a few twists.
        let days = (digits / 10_000 * 12 + digits / 100 % 100) * 31 + digits % 100;
        (self.twists).get(days.checked_rem(self.twists.len() as u64)? as usize)
    }

    pub fn challenge(&self, seed: Seed) -> Option<ChallengeKind> {
        let mut chance = seed.stream("key challenge");
        self.challenges.choose(&mut chance).copied()
    }

    /// The cards after a room. A common boon is in the pack three times, and a rare one once.
    pub fn cards(
        &self,
        seed: Seed,
        room: RoomId,
        is_open: &dyn Fn(&PerkId) -> bool,
    ) -> Vec<PerkId> {
        let mut pack = Vec::new();
        for (id, rarity) in &self.boons {
            pack.extend(std::iter::repeat_n(
                id,
                Rarity::ALL.len() - *rarity as usize,
            ));
        }
        pack.shuffle(&mut seed.stream(&format!("boons {}", room.0)));
        let mut cards = Vec::new();
        for id in pack {
            if cards.len() < CARDS && !cards.contains(id) && is_open(id) {
                cards.push(id.clone());
            }
        }
        cards
    }
}
