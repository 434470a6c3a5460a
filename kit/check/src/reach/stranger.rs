//! The things in a level whose effect on the hero no model knows.

use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use sim::declared::{Power, Role, has_role, powers_of};
use sim::{Area, hit_areas};

#[derive(Default)]
pub struct Strangers {
    pub areas: Vec<Area>,
    /// One of them is on the hero or has no collider, so it may act anywhere.
    pub are_anywhere: bool,
}

impl Strangers {
    pub fn of(graph: &Graph) -> Self {
        let mut strangers = Self::default();
        for (handle, node) in graph.pair_iter() {
            let is_strange = node.scripts().any(|script| {
                powers_of(script).is_none_or(|powers| powers.iter().any(moves_the_hero))
            });
            if is_strange && node.is_globally_enabled() {
                let before = strangers.areas.len();
                if !has_role(node, |role| role == Role::Hero) {
                    strangers.areas.extend(hit_areas(graph, handle));
                }
                strangers.are_anywhere |= strangers.areas.len() == before;
            }
        }
        strangers
    }
}

fn moves_the_hero(power: &Power) -> bool {
    matches!(power, Power::Pushes | Power::Sends(_))
}
