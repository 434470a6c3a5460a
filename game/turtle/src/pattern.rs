//! Patterns: small scenes of obstacles and stars. The editor's warnings read them too, so scripts
//! are only ever copied here.

use sim::declared::{copy_of, harm_of, has_role, of_node};
use sim::scripts::prelude::*;
use sim::space::{mirror, place_of};
use sim::{Area, hit_areas};
use turtle_rules::{Design, Patch};

pub const PATTERNS_FOLDER: &str = "data/patterns";

/// On the root of a scene in data/patterns, makes it a pattern. It comes in from the right, so the
/// turtle meets its left end first.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7c1e-8f3a-4e62-9b47-2a6c91d3e5f8")]
#[visit(optional)]
pub struct Pattern {
    /// The prefab of the current that brings it. Its lanes are drawn across the scene.
    pub current: InheritableVariable<Option<ModelResource>>,
    /// It does not come before the sea has this speed, as the multiplier that the player sees.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.1)]
    pub slowest: InheritableVariable<f32>,
    /// It has always gone by before the sea is faster than this.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.1)]
    pub fastest: InheritableVariable<f32>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            current: None.into(),
            slowest: 1.0.into(),
            fastest: 2.0.into(),
        }
    }
}

impl Pattern {
    /// `None` unless `root` has the script. Heights are the scene's own.
    pub fn design(graph: &Graph, root: Handle<Node>) -> Option<Design> {
        let script = copy_of::<Self>(&graph[root])?;
        let origin = Vec2::x() * place_of(&graph[root]).x;
        let nodes = || below(graph, root).filter(|it| it.is_globally_enabled());
        let patches = |is_wanted: fn(&Node) -> bool| {
            let bodies = nodes().filter(|it| is_wanted(it));
            let areas = bodies.flat_map(|it| hit_areas(graph, it.handle()));
            areas.map(|it| patch_of(&it, origin)).collect()
        };
        Some(Design {
            slowest: (*script.slowest).into(),
            fastest: (*script.fastest).into(),
            hazards: patches(is_hazard),
            stars: patches(is_star),
            wanders: nodes().any(|node| of_node(node, |it| it.route()).is_some()),
        })
    }

    /// `None` unless it has loaded, and is a pattern.
    pub fn design_of(prefab: &ModelResource) -> Option<Design> {
        let data = prefab.data_ref();
        let graph = &data.as_loaded_ref()?.get_scene().graph;
        Self::design(graph, graph.get_root())
    }
}

/// A node and all that is under it.
pub(crate) fn below(graph: &Graph, root: Handle<Node>) -> impl Iterator<Item = &Node> {
    graph.traverse_iter(root).map(|(_, node)| node)
}

pub(crate) fn is_hazard(node: &Node) -> bool {
    harm_of(node).is_some_and(|harm| harm.damage > 0)
}

pub(crate) fn is_star(node: &Node) -> bool {
    has_role(node, |role| matches!(role, Role::Coin(_)))
}

/// The box around an area, seen from a place in the world.
pub(crate) fn patch_of(area: &Area, origin: Vec2) -> Patch {
    let [low, high] = area.corners().map(|corner| mirror(corner - origin));
    Patch {
        left: high.x,
        right: low.x,
        bottom: low.y,
        top: high.y,
    }
}

impl Declared for Pattern {}

impl ScriptTrait for Pattern {}
