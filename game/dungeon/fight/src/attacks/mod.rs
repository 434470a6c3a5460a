//! Enemies' attacks. Each is a script that only says where its [`Threat`](crate::Threat)s go.
//! The enemy announces them, winds up, lets go and recovers.

mod charge;
mod eruption;
mod leap;
mod plan;
mod ring;
mod shot;
mod summon;
mod swipe;
mod timing;

pub use charge::Charge;
pub use eruption::Eruption;
pub use leap::Leap;
pub use ring::Ring;
pub use shot::Shot;
pub use summon::Summon;
pub use swipe::Swipe;
pub use timing::Attack;

pub(crate) use plan::{Aim, Pattern, Plan, Strike, Travel};

use sim::declared::copy_of;
use sim::scripts::prelude::*;

/// Every attack script.
const PATTERNS: [Listed; 7] = [
    Listed::of::<Charge>("Dungeon Attack Charge"),
    Listed::of::<Eruption>("Dungeon Attack Eruption"),
    Listed::of::<Leap>("Dungeon Attack Leap"),
    Listed::of::<Ring>("Dungeon Attack Ring"),
    Listed::of::<Shot>("Dungeon Attack Shot"),
    Listed::of::<Summon>("Dungeon Attack Summon"),
    Listed::of::<Swipe>("Dungeon Attack Swipe"),
];

struct Listed {
    /// What the Inspector calls it.
    name: &'static str,
    register: fn(&ScriptList, &str),
    find: fn(&Node) -> Option<&dyn Pattern>,
    threat: fn(&Node) -> Option<Option<ModelResource>>,
}

impl Listed {
    const fn of<T>(name: &'static str) -> Self
    where
        T: Pattern + Declared + ScriptTrait + Reflect + TypeUuidProvider + Default,
    {
        Self {
            name,
            register: |scripts, name| _ = scripts.add_declared::<T>(name),
            find: |node| Some(node.try_get_script::<T>()?),
            threat: |node| copy_of::<T>(node)?.threat().cloned(),
        }
    }
}

pub(super) fn register(scripts: &ScriptList) {
    scripts.add::<Attack>("Dungeon Attack");
    (PATTERNS.iter()).for_each(|it| (it.register)(scripts, it.name));
}

/// A node's attack script.
pub(super) fn pattern_of(node: &Node) -> Option<&dyn Pattern> {
    PATTERNS.iter().find_map(|it| (it.find)(node))
}

/// The Threat of each of a node's attack scripts that hurts. The editor can ask this too.
pub fn threats_of(node: &Node) -> impl Iterator<Item = Option<ModelResource>> {
    PATTERNS.iter().filter_map(|it| (it.threat)(node))
}

/// Those of an enemy's root and children that have an attack script, in the order of their use.
pub(super) fn nodes_of(graph: &Graph, enemy: Handle<Node>) -> Vec<Handle<Node>> {
    let nodes = std::iter::once(&enemy).chain(graph[enemy].children());
    nodes
        .copied()
        .filter(|&node| graph[node].is_enabled() && pattern_of(&graph[node]).is_some())
        .collect()
}
