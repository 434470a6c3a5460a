//! How a level's file had each node, to tell what a run has changed from what the designer has.

use crate::space::{Vec2, place_of};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node};
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Equal for nodes that could be the same one in two versions of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Kind(u64);

impl Kind {
    fn of(node: &Node) -> Self {
        let mut hasher = DefaultHasher::new();
        match node.resource() {
            Some(prefab) => {
                (prefab.resource_uuid(), node.original_handle_in_resource()).hash(&mut hasher)
            }
            None => (node.id(), node.name()).hash(&mut hasher),
        }
        Self(hasher.finish())
    }
}

/// What scripts and the physics change about a node.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stance {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    enabled: bool,
    visible: bool,
    /// A rectangle's column and row in its sprite sheet.
    frame: Vec2,
}

impl Stance {
    pub fn of(node: &Node) -> Self {
        let uv = node.cast::<Rectangle>().map(Rectangle::uv_rect);
        let frame = uv.map(|uv| uv.position.component_div(&uv.size));
        Self {
            position: **node.local_transform().position(),
            rotation: **node.local_transform().rotation(),
            enabled: node.is_enabled(),
            visible: node.visibility(),
            frame: frame
                .filter(|frame| frame.sum().is_finite())
                .unwrap_or_default(),
        }
    }

    /// This one, changed in the way that turned `before` into `after`.
    pub fn changed_like(self, before: Self, after: Self) -> Self {
        let switched = |own, before, after| if before == after { own } else { after };
        Self {
            position: after.position + (self.position - before.position),
            rotation: after.rotation * (before.rotation.inverse() * self.rotation),
            enabled: switched(self.enabled, before.enabled, after.enabled),
            visible: switched(self.visible, before.visible, after.visible),
            frame: after.frame + (self.frame - before.frame),
        }
    }

    pub fn apply_to(self, node: &mut Node) {
        let now = Self::of(node);
        if (now.position, now.rotation) != (self.position, self.rotation) {
            node.local_transform_mut()
                .set_position(self.position)
                .set_rotation(self.rotation);
        }
        node.set_enabled(self.enabled);
        node.set_visibility(self.visible);
        if now.frame != self.frame
            && let Some(rectangle) = node.cast_mut::<Rectangle>()
        {
            let mut uv = rectangle.uv_rect();
            uv.position = self.frame.component_mul(&uv.size);
            rectangle.set_uv_rect(uv);
        }
    }
}

/// A node as it was before tick 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The same as in the file, where it lasts for as long as the editor keeps the node.
    pub node: Handle<Node>,
    pub kind: Kind,
    pub place: Vec2,
    pub stance: Stance,
}

impl Origin {
    /// Of the nodes of `graph` that are also in `file`, and so not made by the mode.
    pub fn of_all(graph: &Graph, file: &Graph) -> Vec<Self> {
        let origin = |(handle, _)| {
            let node = graph.try_get_node(handle).ok()?;
            Some(Self {
                node: handle,
                kind: Kind::of(node),
                place: place_of(node),
                stance: Stance::of(node),
            })
        };
        file.pair_iter().filter_map(origin).collect()
    }
}
