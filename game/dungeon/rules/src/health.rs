//! A hero's hearts.

use serde::{Deserialize, Serialize};

/// With no hearts left, a hero is down until a friend helps it up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    hearts: u32,
    most: u32,
}

impl Health {
    /// The most hearts that a hero can have.
    pub const LIMIT: u32 = 12;

    pub fn full(hearts: u32) -> Self {
        let most = hearts.clamp(1, Self::LIMIT);
        Self { hearts: most, most }
    }

    pub fn hearts(self) -> u32 {
        self.hearts.min(self.most())
    }

    pub fn most(self) -> u32 {
        self.most.clamp(1, Self::LIMIT)
    }

    pub fn is_down(self) -> bool {
        self.hearts == 0
    }

    pub fn lose(&mut self, hearts: u32) {
        self.hearts = self.hearts().saturating_sub(hearts);
    }

    /// As [`Self::lose`], but never the last heart.
    pub fn graze(&mut self, hearts: u32) {
        self.lose(hearts.min(self.hearts().saturating_sub(1)));
    }

    /// Does nothing for a hero that is down. Says whether it helped.
    pub fn heal(&mut self, hearts: u32) -> bool {
        let before = self.hearts();
        if !self.is_down() {
            self.hearts = before.saturating_add(hearts).min(self.most());
        }
        self.hearts() > before
    }

    /// Gets it up if it is down, and leaves it with at least so many hearts.
    pub fn raise_to(&mut self, hearts: u32) {
        self.hearts = self.hearts().max(hearts.clamp(1, self.most()));
    }

    /// Takes away room for hearts, but never for the last.
    pub fn shrink(&mut self, hearts: u32) {
        self.most = self.most().saturating_sub(hearts).max(1);
        self.hearts = self.hearts();
    }

    /// Makes room for more hearts, and fills them all.
    pub fn grow(&mut self, hearts: u32) {
        *self = Self::full(self.most().saturating_add(hearts));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graze_never_takes_the_last_heart_and_a_blow_does() {
        let mut health = Health::full(3);
        health.graze(5);
        assert_eq!(health.hearts(), 1);
        health.lose(5);
        assert!(health.is_down());
    }

    #[test]
    fn healing_stops_at_full_and_raises_nobody() {
        let mut health = Health::full(4);
        assert!(!health.heal(1));
        health.lose(4);
        assert!(!health.heal(1));
        health.raise_to(2);
        assert!(health.heal(u32::MAX));
        assert_eq!(health.hearts(), 4);
        health.grow(u32::MAX);
        assert_eq!(health.hearts(), Health::LIMIT);
    }
}
