//! The places where the hero can stand, and the ways between them.

use super::moves::Move;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
    /// How many of the corpses under it are still to be put there.
    pub pile: u8,
}

/// Spots that are nearly the same have the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(i32, i32, u8);

impl Spot {
    pub fn key(&self) -> Key {
        Key(
            (self.x * 2.0).round() as i32,
            (self.y * 4.0).round() as i32,
            self.pile,
        )
    }

    pub fn is_near(&self, x: f32, y: f32) -> bool {
        (self.x - x).abs() < 0.45 && (self.y - y).abs() < 0.45
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Walk,
    Leap,
    Finish,
    /// Die on a live floor. The link ends on top of that corpse.
    Bridge,
    /// Give up on the spot. The link ends on top of that corpse.
    Step,
}

impl Deed {
    pub fn takes_a_life(self) -> bool {
        matches!(self, Self::Bridge | Self::Step)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub deed: Deed,
    pub action: Move,
    pub end: Spot,
    pub cost: f32,
}
