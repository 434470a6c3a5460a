//! The files that a scene needs.

use fyrox::asset::{collect_used_resources, untyped::UntypedResource};
use fyrox::fxhash::FxHashSet;
use fyrox::resource::model::ModelResource;
use fyrox::scene::dim2::{collider::Collider, rectangle::Rectangle, rigidbody::RigidBody};
use fyrox::scene::{Scene, pivot::Pivot};

/// The engine's own search goes through every number of every node.
#[expect(
    clippy::mutable_key_type,
    reason = "resources are hashed by their address"
)]
pub(crate) fn used_by(scene: &Scene) -> FxHashSet<UntypedResource> {
    let mut used = FxHashSet::default();
    for node in scene.graph.linear_iter() {
        if let Some(picture) = node.cast::<Rectangle>() {
            used.insert((**picture.material()).clone().into_untyped());
        } else if node.cast::<Collider>().is_none()
            && node.cast::<RigidBody>().is_none()
            && node.cast::<Pivot>().is_none()
        {
            collect_used_resources(node, &mut used);
            continue;
        }
        used.extend(node.resource().map(ModelResource::into_untyped));
        (node.scripts()).for_each(|script| collect_used_resources(script, &mut used));
    }
    used
}
