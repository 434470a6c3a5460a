//! A scene as the editor has it. A reload changes its scripts' layout, so they are known by UUID.

use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::core::{pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{Scene, graph::Graph, node::Node};
use fyrox::script::Script;
use sim::assets::Assets;
use sim::declared::{Field, Role, has_role};
use sim::problem::FileProblem;
use std::path::Path;
use std::time::{Duration, Instant};

pub fn script_with_id(node: &Node, id: Uuid) -> Option<&Script> {
    node.scripts().find(|script| script.id() == id)
}

pub fn has<T: TypeUuidProvider>(node: &Node) -> bool {
    script_with_id(node, T::type_uuid()).is_some()
}

/// Sets a field that one of a node's facts names, with the place of its script. On an instance, that
/// overrides the prefab.
pub fn set_declared(
    node: &mut Node,
    script: usize,
    field: Field,
    value: impl Reflect,
) -> Result<(), String> {
    let mut is_set = false;
    if let Some(script) = node.script_mut(script) {
        script.set_field(field.name(), Box::new(value), &mut |outcome| {
            is_set = outcome.is_ok()
        });
    }
    let refusal = || format!("\"{}\" has no {} to set", node.name(), field.label());
    is_set.then_some(()).ok_or_else(refusal)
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

    pub fn with_role(self, is_wanted: fn(Role) -> bool) -> impl Iterator<Item = &'a Node> {
        self.nodes().filter(move |node| has_role(node, is_wanted))
    }

    pub fn heroes(self) -> impl Iterator<Item = &'a Node> {
        self.with_role(|role| role == Role::Hero)
    }
}

/// A scene, with the file that it was read from and how long that took.
pub(crate) struct ReadScene {
    pub scene: Scene,
    pub bytes: Vec<u8>,
    pub took: Duration,
}

impl ReadScene {
    pub fn of(assets: &Assets, bytes: Vec<u8>, file: &Path) -> Result<Self, FileProblem> {
        let began = Instant::now();
        let scene = assets.scene_from(&bytes, file)?;
        let took = began.elapsed();
        Ok(Self { scene, bytes, took })
    }
}
