//! A run for testing one perk, with no level.

use super::{Aftermath, Dash, Happenings, MODIFIER, Perk, Runner};
use rules::course::Distance;
use rules::event::GameEvent;
use rules::perk::{Built, Catalogue, Entry, Owned, PerkId};
use rules::tick::ticks_in;
use std::ops::Deref;

/// It starts with 4 hearts unless told, and a hit keeps the hero safe for 48 ticks. Each deed takes
/// one tick.
pub struct Track {
    pub runner: Runner,
    pub catalogue: Catalogue,
    /// Of the latest tick.
    pub aftermath: Aftermath,
}

impl Deref for Track {
    type Target = Dash;

    fn deref(&self) -> &Dash {
        self.runner.dash()
    }
}

impl Track {
    pub fn with(perk: impl Perk + 'static) -> Self {
        Self {
            runner: Runner::new(4, Vec::new()),
            catalogue: Catalogue::default(),
            aftermath: Aftermath::default(),
        }
        .and(perk)
    }

    /// With a perk in the next slot.
    #[must_use]
    pub fn and(mut self, perk: impl Perk + 'static) -> Self {
        let id = PerkId(self.runner.perks().len().to_string());
        let entry = Entry {
            asset: Default::default(),
            kind: MODIFIER,
            script: Built::of::<dyn Perk>(Box::new(perk)),
        };
        self.catalogue.insert(id.clone(), entry);
        self.runner.lend(&self.catalogue, id.into(), usize::MAX);
        self
    }

    /// A new run, in which the perks remember only what outlasts the last one.
    #[must_use]
    pub fn starting_with(mut self, hearts: u32) -> Self {
        let kept = self.runner.keepsakes(&self.catalogue);
        let renew = |perk: &Owned| {
            let kept = kept.iter().find(|kept| kept.id == perk.id);
            kept.cloned().unwrap_or_else(|| perk.id.clone().into())
        };
        self.runner = Runner::new(hearts, self.runner.perks().iter().map(renew).collect());
        self
    }

    /// Gives the coins earned.
    pub fn tick(&mut self, events: &[GameEvent], near_misses: u32) -> u64 {
        let before = self.life().coins();
        self.live(Happenings {
            events,
            near_misses,
            ..Happenings::default()
        });
        self.life().coins().saturating_sub(before)
    }

    fn live(&mut self, tick: Happenings) {
        let tick = Happenings {
            safe_ticks: 48,
            ..tick
        };
        self.aftermath = self.runner.live_tick(&self.catalogue, tick);
    }

    /// Gives what it paid.
    pub fn coin(&mut self, value: u32) -> u64 {
        self.tick(&[GameEvent::CoinTaken { value }], 0)
    }

    /// Gives what it paid.
    pub fn near_miss(&mut self) -> u64 {
        self.tick(&[], 1)
    }

    /// Lands once the hero is no longer safe, and gives the hearts lost.
    pub fn hit(&mut self, damage: u32) -> u64 {
        self.wait_while_safe();
        let before = self.hearts();
        self.tick(&[GameEvent::Hit { damage }], 0);
        before.saturating_sub(self.hearts())
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..ticks_in(seconds)).for_each(|_| _ = self.tick(&[], 0));
    }

    /// Gives how many ticks that took.
    pub fn wait_while_safe(&mut self) -> u32 {
        let mut ticks = 0;
        while self.life().is_safe() {
            self.tick(&[], 0);
            ticks += 1;
        }
        ticks
    }

    /// The first tick.
    pub fn start(&mut self) {
        self.tick(&[], 0);
    }

    pub fn walk_to(&mut self, percent: u16) {
        self.live(Happenings {
            distance: Distance::short_of_goal((f32::from(percent) + 0.5) / 100.0),
            ..Happenings::default()
        });
    }

    /// Gives the run's coins.
    pub fn clear(&mut self) -> u64 {
        self.tick(&[GameEvent::GoalReached], 0);
        self.life().coins()
    }

    /// What the player sees on the first perk.
    pub fn count(&self) -> u64 {
        self.runner.perks()[0].me.count
    }

    /// Whether no perk fired on the latest tick.
    pub fn is_silent(&self) -> bool {
        self.aftermath.pings.is_empty()
    }
}
