//! The perks that a player owns, and the one loop that calls them.

use super::{Catalogue, PerkId};
use serde::{Deserialize, Serialize};

/// What one owned perk remembers, and where it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Me {
    /// The player sees this on the perk, unless it is zero.
    pub count: u64,
    /// The player does not see this.
    pub note: u64,
    is_used_up: bool,
    #[serde(skip)]
    slot: usize,
    #[serde(skip)]
    slots_filled: usize,
    #[serde(skip)]
    echo: Option<usize>,
}

impl Me {
    /// Far more than a run reaches. A script can multiply a count by any of its numbers.
    pub const MOST: u64 = 1_000_000_000;

    pub fn grow(&mut self, by: u64) {
        self.count = self.count.saturating_add(by).min(Self::MOST);
    }

    /// It is gone once every perk has been called.
    pub fn use_up(&mut self) {
        self.is_used_up = true;
    }

    /// Its place in the player's order, from 0.
    pub fn slot(&self) -> usize {
        self.slot
    }

    /// How many perks are in that order, itself included.
    pub fn slots_filled(&self) -> usize {
        self.slots_filled
    }

    /// Does what the perk in another slot does on this trigger. An echo is never echoed.
    pub fn echo(&mut self, slot: usize) {
        self.echo = Some(slot);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owned {
    pub id: PerkId,
    #[serde(default)]
    pub me: Me,
}

impl From<PerkId> for Owned {
    fn from(id: PerkId) -> Self {
        Self {
            id,
            me: Me::default(),
        }
    }
}

impl Owned {
    /// As a script sees it at a place in the order, with a count that it can trust.
    pub fn placed(&self, slot: usize, slots_filled: usize) -> Me {
        Me {
            slot,
            slots_filled,
            count: self.me.count.min(Me::MOST),
            ..self.me
        }
    }
}

/// A perk that did something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fired {
    pub id: PerkId,
    pub slot: usize,
}

/// What a perk has done to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelfEffect {
    /// Its count has changed to this.
    Count(u64),
    /// It has made a note for later.
    Noted,
    UsedUp,
}

/// What perks act on. It keeps a record of what is done to it.
pub trait Subject {
    /// How long the record is.
    fn effects_so_far(&self) -> usize;

    fn record_own(&mut self, effect: SelfEffect);

    /// Credits a perk with everything in the record from `first` on.
    fn credit(&mut self, first: usize, perk: &Fired);

    fn is_muted(&self, _slot: usize) -> bool {
        false
    }
}

/// Calls one trigger on each owned perk, in the player's order. A perk whose asset has gone keeps
/// its place and does nothing.
pub fn fire<Triggers: ?Sized + 'static, S: Subject>(
    catalogue: &Catalogue,
    owned: &mut Vec<Owned>,
    subject: &mut S,
    trigger: &dyn Fn(&Triggers, &mut Me, &mut S),
) {
    for slot in 0..owned.len() {
        let call = |slot: usize, subject: &mut S| {
            let perk = owned.get(slot).filter(|_| !subject.is_muted(slot))?;
            let mut me = perk.placed(slot, owned.len());
            trigger(catalogue.get(&perk.id)?.script.get()?, &mut me, subject);
            Some(me)
        };
        let (first, before) = (
            subject.effects_so_far(),
            owned[slot].placed(slot, owned.len()),
        );
        let Some(me) = call(slot, subject) else {
            continue;
        };
        if let Some(other) = me.echo.filter(|&other| other != slot) {
            call(other, subject);
        }
        if me.is_used_up {
            subject.record_own(SelfEffect::UsedUp);
        } else if me.count != before.count {
            subject.record_own(SelfEffect::Count(me.count));
        } else if me.note != before.note && subject.effects_so_far() == first {
            subject.record_own(SelfEffect::Noted);
        }
        owned[slot].me = Me {
            slot: 0,
            slots_filled: 0,
            echo: None,
            ..me
        };
        if subject.effects_so_far() > first {
            let id = owned[slot].id.clone();
            subject.credit(first, &Fired { id, slot });
        }
    }
    owned.retain(|perk| !perk.me.is_used_up);
}
