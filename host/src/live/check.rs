//! Finding what the engine loads without complaint, and then panics on.

use fyrox::asset::untyped::UntypedResource;
use fyrox::graph::SceneGraph;
use fyrox::gui::UserInterface;
use fyrox::resource::model::Model;
use fyrox::scene::Scene;
use fyrox::scene::sound::Sound;
use game::space::CANVAS_PIXELS;
use rules::tick::TICK_SECONDS;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const DAMAGED: &str = "it is damaged in a way that the engine cannot use";

pub fn ui(mut ui: UserInterface) -> Result<(), String> {
    let (mut seen, mut open) = (HashSet::new(), vec![(ui.root(), Default::default())]);
    while let Some((handle, parent)) = open.pop() {
        match ui.try_get_node(handle) {
            Ok(widget) if widget.parent() == parent && seen.insert(handle) => {
                open.extend(widget.children().iter().map(|&child| (child, handle)));
            }
            _ => return Err("it is damaged (its widgets do not form a tree)".into()),
        }
    }
    let lay_out = || {
        while ui.poll_message().is_some() {}
        ui.update(CANVAS_PIXELS, TICK_SECONDS, &Default::default());
    };
    catch_unwind(AssertUnwindSafe(lay_out)).map_err(|_| DAMAGED.into())
}

/// `itself` is the prefab that the scene is a new version of.
pub fn scene(scene: &Scene, itself: Option<UntypedResource>) -> Result<(), String> {
    if itself.is_some_and(|itself| contains(scene, &itself)) {
        return Err("it contains itself".into());
    }
    let mut sounds = scene
        .graph
        .linear_iter()
        .filter_map(|node| node.cast::<Sound>());
    match sounds.find(|sound| sound.radius() > sound.max_distance()) {
        Some(sound) => Err(format!(
            "\"{}\" has a Radius over its Max Distance",
            sound.name()
        )),
        None => Ok(()),
    }
}

/// The prefabs that a scene has instances of.
pub fn instances(scene: &Scene) -> Vec<UntypedResource> {
    let nodes = scene.graph.linear_iter();
    nodes
        .filter(|node| node.is_resource_instance_root())
        .filter_map(|node| Some(node.resource()?.into_untyped()))
        .collect()
}

fn contains(scene: &Scene, prefab: &UntypedResource) -> bool {
    let inner = instances(scene);
    let mut loaded = inner.iter().filter_map(UntypedResource::try_cast::<Model>);
    inner.contains(prefab) || loaded.any(|inner| contains(inner.data_ref().get_scene(), prefab))
}
