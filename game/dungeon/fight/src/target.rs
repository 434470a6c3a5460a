use crate::kit::FightKit;
use dungeon_stage::party;
use sim::scripts::prelude::*;

/// A hero who is on its feet, as enemies see it.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub node: Handle<Node>,
    pub place: Vec2,
    pub heading: Vec2,
    /// Above the floor that it is over, so that a ledge is no shelter.
    pub height: f32,
    pub radius: f32,
}

impl Target {
    pub(super) fn all(graph: &Graph, fight: &FightKit) -> Vec<Self> {
        party::standing(graph)
            .map(|(node, hero)| Self {
                node,
                place: hero.place(),
                heading: hero.heading(),
                height: hero.height() - fight.arena().floor(hero.place()),
                radius: *hero.hurt_radius,
            })
            .collect()
    }
}
