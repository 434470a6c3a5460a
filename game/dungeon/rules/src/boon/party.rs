//! What the dungeon's perks act on.

use super::Knacks;
use rules::perk::{Factor, Fired, PerkId, SelfEffect, Subject};
use serde::{Deserialize, Serialize};

/// No perks make a hit weaker or stronger than this many times.
const FORCES: (f32, f32) = (0.1, 1000.0);

/// What a perk has done at the end of the tick. Hearts are each hero's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Heal(u32),
    /// More hearts for the rest of the run, all of them full.
    Grow(u32),
    /// Fewer, but never none.
    Shrink(u32),
    /// This much damage to every enemy.
    Quake(u32),
}

/// The answer of all held perks to one trigger.
#[derive(Clone, Debug)]
pub struct Party {
    knacks: Knacks,
    force: f32,
    is_spared: bool,
    changes: usize,
    pub deeds: Vec<Deed>,
    /// Those that did anything.
    pub fired: Vec<PerkId>,
}

impl Default for Party {
    fn default() -> Self {
        Self {
            knacks: Knacks::default(),
            force: 1.0,
            is_spared: false,
            changes: 0,
            deeds: Vec::new(),
            fired: Vec::new(),
        }
    }
}

impl Party {
    /// Multiplies one of the [`Knacks`].
    pub fn scale(&mut self, knack: fn(&mut Knacks) -> &mut f32, factor: Factor) {
        *knack(&mut self.knacks) *= f64::from(factor) as f32;
        self.changes += 1;
    }

    pub fn add_bolts(&mut self, bolts: u64) {
        self.knacks.bolts = self.knacks.bolts.saturating_add(bolts as u32);
        self.changes += 1;
    }

    /// Multiplies the damage of the hit that is landing.
    pub fn hit_harder(&mut self, factor: Factor) {
        self.force *= f64::from(factor) as f32;
        self.changes += usize::from(factor != Factor::ONE);
    }

    /// The harm that is coming costs nothing.
    pub fn spare(&mut self) {
        self.is_spared = true;
        self.changes += 1;
    }

    pub fn cause(&mut self, deed: fn(u32) -> Deed, amount: u64) {
        (self.deeds).push(deed(amount.try_into().unwrap_or(u32::MAX)));
        self.changes += 1;
    }

    pub fn knacks(&self) -> Knacks {
        self.knacks.within_reason()
    }

    pub fn force(&self) -> f32 {
        self.force.clamp(FORCES.0, FORCES.1)
    }

    pub fn is_spared(&self) -> bool {
        self.is_spared
    }

    pub fn is_silent(&self) -> bool {
        self.changes == 0
    }
}

impl Subject for Party {
    fn effects_so_far(&self) -> usize {
        self.changes
    }

    fn record_own(&mut self, _: SelfEffect) {
        self.changes += 1;
    }

    fn credit(&mut self, _: usize, perk: &Fired) {
        self.fired.push(perk.id.clone());
    }
}
