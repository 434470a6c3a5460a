//! What every step of the undo history owes to the file.

use crate::tab::graph_in;
use fyrox::core::{Uuid, pool::Handle, reflect::GetField};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::scene::base::{Base, SceneNodeId};
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::{Command, CommandContext, CommandTrait};

/// Nodes with their children.
type Families = Vec<(Handle<Node>, Vec<Handle<Node>>)>;

/// Any command. What it adds gets an id of its own, by which a merge knows it. What it takes from a
/// parent goes back to its place among the children on undo, and not to their end.
pub struct Step {
    command: Command,
    /// Those that it changes, as they were. `None` until it has run.
    before: Option<Families>,
}

impl Step {
    pub fn around(command: Command) -> Command {
        Command::new(Self {
            command,
            before: None,
        })
    }
}

/// An instance or a copy has its original's id. What comes with an instance keeps that.
fn give_ids(graph: &mut Graph, old: &FxHashSet<Handle<Node>>) {
    let is_with_instance = |node: &Node| {
        let parent = graph.try_get_node(node.parent()).ok();
        let parent = parent.filter(|_| !old.contains(&node.parent()));
        node.resource().is_some() && parent.is_some_and(|it| it.resource().is_some())
    };
    let new = (graph.pair_iter()).filter(|it| !old.contains(&it.0) && !is_with_instance(it.1));
    for node in Vec::from_iter(new.map(|it| it.0)) {
        let base: &mut Base = &mut graph[node];
        base.get_field_mut::<SceneNodeId>("instance_id", &mut |id| {
            id.into_iter().for_each(|id| id.0 = Uuid::new_v4())
        });
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.command.fmt(f)
    }
}

impl CommandTrait for Step {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.command.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        if self.before.is_some() {
            return self.command.execute(context);
        }
        let graph = graph_in(context);
        let old = graph.pair_iter().map(|it| it.0).collect();
        let parents = graph.pair_iter().filter(|it| it.1.children().len() > 1);
        let mut families = Families::from_iter(parents.map(|it| (it.0, it.1.children().into())));

        self.command.execute(context);

        let graph = graph_in(context);
        give_ids(graph, &old);
        families.retain(|(parent, children)| {
            !(graph.try_get_node(*parent)).is_ok_and(|it| it.children() == children)
        });
        self.before = Some(families);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.command.revert(context);
        let graph = graph_in(context);
        for (parent, children) in self.before.iter().flatten() {
            if let Ok(parent) = graph.try_get_node_mut(*parent) {
                let places: FxHashMap<_, _> = children.iter().zip(0..).collect();
                (parent.children_mut())
                    .sort_by_key(|it| places.get(it).map_or(usize::MAX, |&at| at));
            }
        }
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.command.finalize(context);
    }
}
