//! Reading scripts by UUID and field name. The editor has to: a reload changes their layout.

use fyrox::core::pool::Handle;
use fyrox::core::reflect::GetField;
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::Script;

pub fn script_with_id(node: &Node, id: Uuid) -> Option<&Script> {
    node.scripts().find(|script| script.id() == id)
}

pub fn has<T: TypeUuidProvider>(node: &Node) -> bool {
    script_with_id(node, T::type_uuid()).is_some()
}

/// A field of a node's script `T`.
pub fn field<T: TypeUuidProvider, V: Clone + 'static>(node: &Node, name: &str) -> Option<V> {
    let mut found = None;
    script_with_id(node, T::type_uuid())?.get_field::<V>(name, &mut |value| found = value.cloned());
    found
}

/// The nodes of a scene that take part in a run. In the editor, `root` is not the graph's own.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub graph: &'a Graph,
    pub root: Handle<Node>,
}

impl<'a> Content<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Self {
            graph,
            root: graph.get_root(),
        }
    }

    /// In the order of the node tree.
    pub fn nodes(self) -> impl Iterator<Item = &'a Node> {
        let mut open = vec![self.root];
        let nodes = std::iter::from_fn(move || {
            let node = self.graph.try_get_node(open.pop()?).ok()?;
            open.extend(node.children().iter().rev());
            Some(node)
        });
        nodes.filter(|node| node.is_globally_enabled())
    }

    pub fn with_id(self, script: Uuid) -> impl Iterator<Item = &'a Node> {
        self.nodes()
            .filter(move |node| script_with_id(node, script).is_some())
    }

    pub fn with<T: TypeUuidProvider>(self) -> impl Iterator<Item = &'a Node> {
        self.with_id(T::type_uuid())
    }
}
