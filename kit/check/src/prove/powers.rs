//! What the scripts of a started level, and of all that it can spawn, say that they can do.

use fyrox::core::{Uuid, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{animation::AnimationPlayer, dim2::joint::Joint, graph::Graph, node::Node};
use fyrox::script::constructor::ScriptConstructorContainer;
use sim::declared::{Power, Role, of_node, powers_of, with_role};
use sim::is_solid;
use std::collections::{HashMap, HashSet};

/// Something that may do anything, and the node that it is on.
struct Unknown {
    /// `None` for one of the engine's animations.
    script: Option<Uuid>,
    node: String,
    is_spawned: bool,
}

#[derive(Default)]
pub struct Powers {
    of_node: HashMap<Handle<Node>, Vec<Power>>,
    switched: HashSet<Handle<Node>>,
    /// Whether the level can gain nodes.
    pub spawns: bool,
    /// Whether those can bring a goal, a checkpoint, a hero or a way to somewhere else.
    pub spawns_stops: bool,
    pub has_joints: bool,
    unknown: Vec<Unknown>,
}

impl Powers {
    /// Nodes that are switched off count too, as something may switch them on.
    pub fn read(graph: &Graph) -> Self {
        let (mut all, mut prefabs) = (Self::default(), Vec::new());
        for (handle, node) in graph.pair_iter() {
            let powers = all.ask(node, false, &mut prefabs);
            for power in &powers {
                match *power {
                    Power::Switches(other) => _ = all.switched.insert(other),
                    Power::Vanishes => _ = all.switched.insert(handle),
                    _ => {}
                }
            }
            all.switched.extend(node.lifetime().map(|_| handle));
            if !powers.is_empty() {
                all.of_node.insert(handle, powers);
            }
        }
        let mut searched = 0;
        while let Some(prefab) = prefabs.get(searched).cloned() {
            let data = prefab.data_ref();
            let scenes = data.as_loaded_ref().map(|model| model.get_scene());
            for node in scenes.into_iter().flat_map(|it| it.graph.linear_iter()) {
                let is_stop = |it: &Power| {
                    matches!(
                        it,
                        Power::Clears | Power::SetsStart | Power::Plays | Power::Sends(_)
                    )
                };
                all.spawns_stops |= all.ask(node, true, &mut prefabs).iter().any(is_stop);
            }
            searched += 1;
        }
        all.spawns = searched > 0;
        all
    }

    fn ask(
        &mut self,
        node: &Node,
        is_spawned: bool,
        prefabs: &mut Vec<ModelResource>,
    ) -> Vec<Power> {
        let unknown = |script| Unknown {
            script,
            node: node.name().into(),
            is_spawned,
        };
        self.has_joints |= node.cast::<Joint>().is_some();
        (self.unknown).extend(node.cast::<AnimationPlayer>().map(|_| unknown(None)));
        let mut powers = Vec::new();
        for script in node.scripts() {
            match powers_of(script) {
                Some(more) => powers.extend(more),
                None => self.unknown.push(unknown(Some(script.id()))),
            }
        }
        for power in &powers {
            if let Power::Spawns(prefab) = power
                && !prefabs.contains(prefab)
            {
                prefabs.push(prefab.clone());
            }
        }
        powers
    }

    pub fn of(&self, node: Handle<Node>) -> &[Power] {
        self.of_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Whether a node itself may come or go.
    pub fn is_switched(&self, node: Handle<Node>) -> bool {
        self.switched.contains(&node)
    }

    /// The nodes that something may send the hero to.
    pub fn exits(&self) -> impl Iterator<Item = Handle<Node>> {
        self.of_node.values().flatten().filter_map(|it| match *it {
            Power::Sends(exit) => Some(exit),
            _ => None,
        })
    }

    /// Whether something may do anything.
    pub fn has_unknowns(&self) -> bool {
        !self.unknown.is_empty()
    }

    /// Whether there is more to the level than walls, hazards and things to pick up.
    pub fn has_machinery(&self, graph: &Graph) -> bool {
        let mut machines = with_role(graph, Role::Machine);
        let is_patrol =
            |node| of_node(&graph[node], |it| it.route()).is_some() && !is_solid(graph, node);
        self.has_unknowns() || self.has_joints || !machines.all(is_patrol)
    }

    /// A clause that names the first thing that may do anything, if there is one.
    pub fn doubt(&self, names: &ScriptConstructorContainer) -> Option<String> {
        let Unknown {
            script,
            node,
            is_spawned,
        } = self.unknown.first()?;
        let place = match is_spawned {
            true => format!("\"{node}\", which the level spawns,"),
            false => format!("\"{node}\""),
        };
        Some(match script {
            Some(id) => {
                let name =
                    (names.map().get(id)).map_or_else(|| id.to_string(), |it| it.name.clone());
                format!("the script {name} on {place} does not say what it can do")
            }
            None => format!("the animation {place} could move anything"),
        })
    }
}
