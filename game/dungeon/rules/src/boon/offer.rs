//! Choosing one of a few boons, with each player's stick and buttons.

use rules::input::{Button, Input, Seat};
use rules::perk::PerkId;
use serde::{Deserialize, Serialize};

/// The most that are offered at once.
pub const CARDS: usize = 3;
/// A stick that is tilted less than this, of 127, is at rest.
const TILT: i8 = 64;

/// In ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waits {
    /// Before any press counts, so that one meant for the room chooses nothing.
    pub guard: u32,
    /// For the other players, once one has voted.
    pub for_friends: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Hand {
    card: usize,
    /// As on the tick before, since only a change counts.
    lean: i8,
    was_pressing: bool,
}

/// Each player votes. The most votes win, and of equals the card that had one first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// The one that the party leaves by once it has chosen.
    pub doorway: usize,
    cards: Vec<PerkId>,
    waits: Waits,
    hands: [Hand; Seat::ALL.len()],
    /// The earliest first.
    voters: Vec<Seat>,
    age: u32,
    closes_at: Option<u32>,
}

impl Offer {
    /// `None` if there are no cards.
    pub fn new(cards: Vec<PerkId>, doorway: usize, waits: Waits) -> Option<Self> {
        let hand = Hand {
            card: cards.len().checked_sub(1)? / 2,
            lean: 0,
            was_pressing: true,
        };
        Some(Self {
            doorway,
            cards,
            waits,
            hands: [hand; Seat::ALL.len()],
            voters: Vec::new(),
            age: 0,
            closes_at: None,
        })
    }

    pub fn cards(&self) -> &[PerkId] {
        &self.cards
    }

    /// The place of the card that a player points at.
    pub fn card_of(&self, seat: Seat) -> usize {
        self.hands[seat.index()].card
    }

    pub fn has_voted(&self, seat: Seat) -> bool {
        self.voters.contains(&seat)
    }

    /// In ticks.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// For those who have not voted, once anyone has.
    pub fn ticks_left(&self) -> Option<u32> {
        Some(self.closes_at?.saturating_sub(self.age))
    }

    /// Gives the boon once it is decided. `seats` are those who are still in the party.
    pub fn tick(&mut self, input: Input, seats: &[Seat]) -> Option<PerkId> {
        self.age = self.age.saturating_add(1);
        for &seat in seats {
            self.listen(seat, input.of(seat));
        }
        self.voters.retain(|seat| seats.contains(seat));
        let closing = (self.closes_at).unwrap_or(self.age.saturating_add(self.waits.for_friends));
        self.closes_at = (!self.voters.is_empty()).then_some(closing);
        if self.voters.len() < seats.len() && self.age < closing {
            return None;
        }
        let votes = || self.voters.iter().map(|&seat| self.card_of(seat));
        let count = |card: &usize| votes().filter(|vote| vote == card).count();
        self.cards.get(votes().rev().max_by_key(count)?).cloned()
    }

    fn listen(&mut self, seat: Seat, input: Input) {
        let is_heard = self.age > self.waits.guard && !self.has_voted(seat);
        let (lean, hand) = ((input.x / TILT).signum(), &mut self.hands[seat.index()]);
        let is_pressing = input.holds(Button::Jump) || input.holds(Button::Strike);
        if is_heard && lean != hand.lean {
            let card = hand.card.saturating_add_signed(lean.into());
            hand.card = card.min(self.cards.len().saturating_sub(1));
        }
        if is_heard && is_pressing && !hand.was_pressing {
            self.voters.push(seat);
        }
        (hand.lean, hand.was_pressing) = (lean, is_pressing);
    }
}
