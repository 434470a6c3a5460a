//! Which piece comes next, and which perks a landing offers.
//!
//! Each candidate draws a lot of its own, so neither the order of a list nor a file's name matters.

use rules::perk::PerkId;
use rules::run::StateHash;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

/// A piece does not come again until so many others have, as long as its floor has enough.
const MEMORY: usize = 8;

/// What the dealer knows of a piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    pub first_floor: u32,
    /// `None` if it comes for ever.
    pub last_floor: Option<u32>,
}

impl Card {
    pub fn suits(&self, floor: u32) -> bool {
        self.first_floor <= floor && self.last_floor.is_none_or(|last| floor <= last)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    Entrance,
    /// By its card's id.
    Piece(String),
    /// It ends a floor.
    Landing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealt {
    pub slot: Slot,
    /// Its place in the corridor. The entrance has 0.
    pub number: u32,
    /// From 1.
    pub floor: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dealer {
    dealt: u32,
    floors_done: u32,
    on_this_floor: u32,
    /// The latest last.
    recent: Vec<String>,
}

fn lot(seed: Seed, what: &str, number: u32, id: &str) -> StateHash {
    StateHash::of(format!("{} {what} {number} {id}", seed.0).as_bytes())
}

impl Dealer {
    /// An error is a floor that no card suits.
    pub fn deal(&mut self, seed: Seed, cards: &[Card], per_floor: u32) -> Result<Dealt, u32> {
        let (number, floor) = (self.dealt, self.floors_done + 1);
        let slot = if number == 0 {
            Slot::Entrance
        } else if self.on_this_floor >= per_floor.max(1) {
            (self.floors_done, self.on_this_floor) = (floor, 0);
            Slot::Landing
        } else {
            let rank = |card: &&Card| {
                let last_seen = self.recent.iter().rposition(|id| *id == card.id);
                (last_seen, lot(seed, "piece", number, &card.id))
            };
            let suiting = cards.iter().filter(|card| card.suits(floor));
            let id = suiting.min_by_key(rank).ok_or(floor)?.id.clone();
            self.recent.push(id.clone());
            self.recent
                .drain(..self.recent.len().saturating_sub(MEMORY));
            self.on_this_floor += 1;
            Slot::Piece(id)
        };
        self.dealt += 1;
        Ok(Dealt {
            slot,
            number,
            floor,
        })
    }

    /// For trying a piece out: it comes once on each of its floors, and then stays on the last.
    pub fn deal_only(&mut self, card: &Card) -> Dealt {
        let number = self.dealt;
        self.dealt += 1;
        let floor = card.first_floor.saturating_add(number.saturating_sub(1));
        Dealt {
            slot: match number {
                0 => Slot::Entrance,
                _ => Slot::Piece(card.id.clone()),
            },
            number,
            floor: floor.min(card.last_floor.unwrap_or(u32::MAX)),
        }
    }
}

/// The perks of `pool` in the order in which the landing with this number offers them.
pub fn offers(seed: Seed, number: u32, mut pool: Vec<PerkId>) -> Vec<PerkId> {
    pool.sort_by_key(|id| lot(seed, "perk", number, &id.0));
    pool.dedup();
    pool
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(count: u32) -> Vec<Card> {
        let card = |number| Card {
            id: format!("{number}"),
            first_floor: 1 + number / 10,
            last_floor: (number < 10).then_some(2),
        };
        (0..count).map(card).collect()
    }

    fn corridor(seed: u64, cards: &[Card]) -> Vec<Dealt> {
        let mut dealer = Dealer::default();
        let deal = |_| dealer.deal(Seed(seed), cards, 4).unwrap();
        (0..100).map(deal).collect()
    }

    #[test]
    fn a_floor_has_its_own_pieces_and_ends_in_a_landing() {
        let (cards, mut seen) = (cards(30), Vec::new());
        for dealt in corridor(1, &cards).into_iter().skip(1) {
            assert_eq!(dealt.floor, dealt.number.div_ceil(5));
            assert_eq!(dealt.slot == Slot::Landing, dealt.number % 5 == 0);
            if let Slot::Piece(id) = dealt.slot {
                assert!(cards.iter().any(|it| it.id == id && it.suits(dealt.floor)));
                assert!(!seen.iter().rev().take(MEMORY).any(|it| *it == id));
                seen.push(id);
            }
        }
    }

    #[test]
    fn a_corridor_follows_from_its_seed_and_not_from_the_order_of_its_cards() {
        let (cards, mut backwards) = (cards(30), cards(30));
        backwards.reverse();
        assert_eq!(corridor(1, &cards), corridor(1, &backwards));
        assert_ne!(corridor(1, &cards), corridor(2, &cards));
    }

    #[test]
    fn a_floor_with_no_piece_is_named() {
        let (mut dealer, cards) = (Dealer::default(), cards(1));
        let mut deals = std::iter::repeat_with(|| dealer.deal(Seed(0), &cards, 4));
        assert_eq!(deals.find_map(Result::err), Some(3));
    }
}
