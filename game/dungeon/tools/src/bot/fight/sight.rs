//! What is on the screen in a fight.

use dungeon::fight;
use dungeon::fight::{Danger, Doing, Heart, Threat};
use dungeon::party;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use sim::declared::{Stage, harm_of, of_node};
use sim::space::{Vec2, place_of};

/// Traps further than this, in tiles, do not matter yet.
const NEAR: f32 = 3.0;
/// A trap fills its tile, so this is to the tile's corner.
const TRAP_RADIUS: f32 = 0.55;

#[derive(Clone, Copy)]
pub struct Foe {
    pub place: Vec2,
    pub radius: f32,
    pub can_be_hit: bool,
}

#[derive(Clone, Default)]
pub struct Sight {
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
    pub hearts: Vec<Vec2>,
    /// Friends who are down.
    pub fallen: Vec<Vec2>,
}

impl Sight {
    pub fn of(graph: &Graph, fight: Handle<Node>) -> Self {
        let alive = fight::enemies(graph, fight).filter(|(_, enemy)| enemy.doing() != Doing::Dying);
        let fallen = party::heroes(graph).filter(|(_, hero)| hero.is_down());
        Self {
            foes: alive
                .map(|(_, enemy)| Foe {
                    place: enemy.place(),
                    radius: *enemy.radius,
                    can_be_hit: enemy.can_be_hit(),
                })
                .collect(),
            dangers: fight::parts::<Threat>(graph, fight)
                .map(|(_, threat)| threat.danger())
                .collect(),
            hearts: fight::parts::<Heart>(graph, fight)
                .map(|(node, _)| place_of(&graph[node]))
                .collect(),
            fallen: fallen.map(|(_, hero)| hero.place()).collect(),
        }
    }
}

/// When each trap near a place is next armed, up to tick `until`.
pub fn traps(graph: &Graph, room: Handle<Node>, near: Vec2, now: u32, until: u32) -> Vec<Danger> {
    let nodes = graph.traverse_iter(room).map(|(_, node)| node);
    nodes
        .filter(|node| (place_of(node) - near).norm() < NEAR && harm_of(node).is_some())
        .filter_map(|node| {
            let pulse = of_node(node, |it| it.beat());
            let is_armed =
                |tick: &u32| pulse.is_none_or(|pulse| pulse.stage_after(*tick) == Stage::Armed);
            let from = (now..until).find(is_armed)?;
            Some(Danger {
                place: place_of(node),
                radius: TRAP_RADIUS,
                top: f32::MAX,
                from,
                until: (from..until).find(|tick| !is_armed(tick)).unwrap_or(until) + 2,
                ..Danger::default()
            })
        })
        .collect()
}
