//! Keeping prefab instances and their prefabs in step when their lists of scripts differ.
//!
//! The engine passes a prefab's values on only if an instance has the same number of scripts. So a
//! Patrol added to one coin would reset that coin's other fields, and a script added to a prefab
//! would reach no instance.

use fyrox::core::pool::Handle;
use fyrox::core::reflect::{GetField, Reflect};
use fyrox::core::variable::mark_inheritable_properties_non_modified;
use fyrox::graph::SceneGraph;
use fyrox::scene::{Scene, base::Base, base::ScriptRecord, graph::Graph, node::Node};
use std::any::TypeId;

/// Resolves a freshly read scene. Each instance gets its prefab's scripts, and keeps its own too.
pub fn resolve(scene: &mut Scene) {
    let own: Vec<(Handle<Node>, _)> = scene
        .graph
        .pair_iter_mut()
        .filter_map(|(handle, node)| Some((handle, line_up(node)?)))
        .collect();
    scene.resolve();
    for (node, mut own) in own {
        if let Ok(node) = scene.graph.try_get_node_mut(node) {
            with_scripts(node, |scripts| scripts.append(&mut own));
        }
    }
}

/// Whether the engine's own resolving is enough: each instance has as many scripts as its prefab.
pub fn are_in_step(graph: &Graph) -> bool {
    graph.linear_iter().all(|node| {
        let in_prefab = node.resource().and_then(|prefab| {
            let prefab = prefab.data_ref();
            let graph = &prefab.as_loaded_ref()?.get_scene().graph;
            let original = graph.try_get_node(node.original_handle_in_resource());
            Some(original.ok()?.script_count())
        });
        in_prefab.is_none_or(|count| count == node.script_count())
    })
}

/// Makes an instance's list match its prefab's, and gives the scripts that only the instance has.
fn line_up(node: &mut Node) -> Option<Vec<ScriptRecord>> {
    let prefab = node.resource()?;
    let prefab = prefab.data_ref();
    let original = prefab
        .as_loaded_ref()?
        .get_scene()
        .graph
        .try_get_node(node.original_handle_in_resource())
        .ok()?;
    let mut wanted = Vec::new();
    Base::get_field::<Vec<ScriptRecord>>(original, "scripts", &mut |scripts| {
        wanted = scripts.cloned().unwrap_or_default()
    });

    let id = |record: &ScriptRecord| record.as_ref().map(|script| script.id());
    let mut own = Vec::new();
    with_scripts(node, |scripts| {
        if scripts.iter().map(id).eq(wanted.iter().map(id)) {
            return;
        }
        own = std::mem::take(scripts);
        for mut record in wanted.drain(..) {
            match own.iter().position(|had| id(had) == id(&record)) {
                Some(index) => record = own.remove(index),
                None => mark_inheritable_properties_non_modified(
                    &mut record as &mut dyn Reflect,
                    &[TypeId::of::<fyrox::asset::untyped::UntypedResource>()],
                ),
            }
            scripts.push(record);
        }
    });
    Some(own)
}

fn with_scripts(node: &mut Base, mut change: impl FnMut(&mut Vec<ScriptRecord>)) {
    node.get_field_mut::<Vec<ScriptRecord>>("scripts", &mut |scripts| {
        scripts.into_iter().for_each(&mut change)
    });
}
