//! Reasons why no inputs at all can clear a level. In any doubt, there is none.

use super::fixtures::Fixtures;
use super::seal::{Probe, is_sealed};
use crate::bot::Patience;
use sim::{Area, Terrain};

/// A sentence for the designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason(pub &'static str);

impl Reason {
    const NO_SENSOR: Self =
        Self("The goal has no hit area; give it a ball, cuboid or capsule collider.");
    const WALLS: Self = Self("The goal is sealed off from the start by walls or the level's edge.");
    const SOLIDS: Self =
        Self("The goal is sealed off from the start by solid things that never move.");
    const HAZARDS: Self = Self("The goal is sealed off from the start by hazards that never move.");
}

/// No point of a shape's outline is nearer to its centre. A capsule may lie off its centre.
pub fn thickness(area: &Area) -> f32 {
    match area.shape().as_capsule() {
        Some(capsule) => (capsule.radius - capsule.center().length()).max(0.0),
        None => area.thickness(),
    }
}

/// Names the plainest kind of barrier that is enough, of walls, solids and hazards.
pub fn seal(
    terrain: &Terrain,
    fixtures: &Fixtures,
    layers: [&[Area]; 2],
    probe: &Probe,
    patience: &mut Patience,
) -> Option<Reason> {
    if fixtures.goals.is_empty() {
        return Some(Reason::NO_SENSOR);
    }

    let mut seals = |kinds: usize| {
        let barriers = layers[..kinds].iter().copied().flatten();
        is_sealed(terrain, fixtures, barriers, probe, patience) == Some(true)
    };
    if !seals(layers.len()) {
        None
    } else if seals(0) {
        Some(Reason::WALLS)
    } else if seals(1) {
        Some(Reason::SOLIDS)
    } else {
        Some(Reason::HAZARDS)
    }
}
