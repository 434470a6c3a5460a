//! A solid collider in one step of the physics, as the [sweep](crate::sweep) sees it.

use fyrox::scene::collider::InteractionGroups;
use sim::Area;
use sim::space::Vec2;

// These three are shares of a body's thickness, which is 0.4375 tiles for the hero.
/// The radius of its core, which never enters a solid at any speed.
pub(crate) const CORE: f32 = 0.125;
/// Closing in on something by more than this in a tick is a hard hit, which could reach the core.
pub(crate) const ORDINARY_STEP: f32 = 1.0 - CORE;
/// A hard hit stops it with its centre this far out: just sunk in, so the physics finds the contact.
pub(crate) const BUMPER: f32 = 0.77;

/// The longest step that needs no sweep, in tiles.
pub(super) fn ordinary_step(body: &Area) -> f32 {
    body.thickness() * ORDINARY_STEP
}

/// How a solid gives way to what hits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Give {
    /// The hero, a corpse or anything else that falls.
    Loose,
    /// It gives way only by turning, as a seesaw does.
    Hinged,
    /// A wall, a platform or a gate.
    Unyielding,
}

/// A solid collider, and what one step of the physics did with it.
#[derive(Clone, Debug)]
pub struct Piece {
    pub give: Give,
    /// Where the step left it.
    pub area: Area,
    /// How far its body went, in tiles.
    pub step: Vec2,
    /// How far its body turned, in radians, and about which place.
    pub turn: f32,
    pub pivot: Vec2,
    /// After the step, in tiles per second. Only a loose piece needs it.
    pub velocity: Vec2,
    /// Its collision groups and its solver groups.
    pub groups: [InteractionGroups; 2],
}

impl Piece {
    /// The most that turning moves any point of it, in tiles.
    pub(super) fn swing(&self) -> f32 {
        if self.give == Give::Loose || self.turn == 0.0 {
            return 0.0;
        }
        self.turn.abs() * (self.area.reach + (self.area.centre - self.pivot).norm())
    }

    pub(super) fn collides_with(&self, other: &Self) -> bool {
        let takes =
            |a: &InteractionGroups, b: &InteractionGroups| a.filter.0 & b.memberships.0 != 0;
        (self.groups.iter().zip(&other.groups)).all(|(a, b)| takes(a, b) && takes(b, a))
    }
}
