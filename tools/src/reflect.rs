//! Reading scripts by UUID and field name. The editor has to: a reload changes their layout.

use fyrox::core::pool::Handle;
use fyrox::core::reflect::{GetField, Reflect};
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::Script;

pub fn script_with_id(node: &Node, id: Uuid) -> Option<&Script> {
    node.scripts().find(|script| script.id() == id)
}

pub fn has<T: TypeUuidProvider>(node: &Node) -> bool {
    script_with_id(node, T::type_uuid()).is_some()
}

pub fn field_of<V: Clone + 'static>(script: &Script, name: &str) -> Option<V> {
    let mut found = None;
    script.get_field::<V>(name, &mut |value| found = value.cloned());
    found
}

/// A field of a node's script `T`.
pub fn field<T: TypeUuidProvider, V: Clone + 'static>(node: &Node, name: &str) -> Option<V> {
    field_of(script_with_id(node, T::type_uuid())?, name)
}

/// On an instance, that overrides the prefab. It does nothing if there is no such field.
pub fn set_field<T: TypeUuidProvider, V: Reflect + Clone>(node: &mut Node, name: &str, value: V) {
    let scripts = node.scripts_mut();
    for script in scripts.filter(|script| script.id() == T::type_uuid()) {
        script.set_field(name, Box::new(value.clone()), &mut |_| {});
    }
}

/// Looks at a prefab's root, if it has loaded. `look` must not lock that prefab again.
pub fn root_of<T>(prefab: &ModelResource, look: impl FnOnce(&Node) -> T) -> Option<T> {
    let data = prefab.data_ref();
    let graph = &data.as_loaded_ref()?.get_scene().graph;
    Some(look(&graph[graph.get_root()]))
}

/// Whether a prefab's root has a script, or `None` if there is no telling yet.
pub fn prefab_has(prefab: &ModelResource, script: Uuid) -> Option<bool> {
    root_of(prefab, |root| script_with_id(root, script).is_some())
}

pub fn field_of_prefab<T: TypeUuidProvider, V: Clone + 'static>(
    prefab: &ModelResource,
    name: &str,
) -> Option<V> {
    root_of(prefab, |root| field::<T, V>(root, name))?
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
