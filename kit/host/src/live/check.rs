//! Finding what the engine loads without complaint, and then panics on.

use fyrox::asset::untyped::UntypedResource;
use fyrox::graph::SceneGraph;
use fyrox::gui::UserInterface;
use fyrox::resource::model::Model;
use fyrox::scene::Scene;
use fyrox::scene::sound::Sound;
use rules::tick::TICK_SECONDS;
use sim::space::CANVAS_PIXELS;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const DAMAGED: &str = "it is damaged in a way that the engine cannot use";

/// `itself` is the prefab that the menu is a new version of.
pub fn ui(mut ui: UserInterface, itself: Option<UntypedResource>) -> Result<(), String> {
    check_not_within(itself, &widget_instances(&ui))?;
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
    check_not_within(itself, &instances(scene))?;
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
fn instances(scene: &Scene) -> Vec<UntypedResource> {
    let nodes = scene.graph.linear_iter();
    nodes
        .filter(|node| node.is_resource_instance_root())
        .filter_map(|node| Some(node.resource()?.into_untyped()))
        .collect()
}

fn widget_instances(ui: &UserInterface) -> Vec<UntypedResource> {
    let roots = ui.linear_iter().filter(|it| it.is_resource_instance_root);
    roots
        .filter_map(|it| Some(it.resource.clone()?.into_untyped()))
        .collect()
}

/// The same for a prefab of either kind. Any other resource has none.
pub fn instances_in(prefab: &UntypedResource) -> Vec<UntypedResource> {
    let of_scene = || {
        Some(instances(
            prefab.try_cast::<Model>()?.state().data()?.get_scene(),
        ))
    };
    let of_ui = || {
        Some(widget_instances(
            prefab.try_cast::<UserInterface>()?.state().data()?,
        ))
    };
    of_scene().or_else(of_ui).unwrap_or_default()
}

fn contains(instances: &[UntypedResource], prefab: &UntypedResource) -> bool {
    instances.contains(prefab)
        || instances
            .iter()
            .any(|it| contains(&instances_in(it), prefab))
}

fn check_not_within(
    itself: Option<UntypedResource>,
    instances: &[UntypedResource],
) -> Result<(), String> {
    match itself.is_some_and(|itself| contains(instances, &itself)) {
        true => Err("it contains itself".into()),
        false => Ok(()),
    }
}
