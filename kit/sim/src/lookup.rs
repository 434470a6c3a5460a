//! Finding and changing the scripts and pictures of a level's nodes.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameError;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node};
use fyrox::script::ScriptTrait;

/// Every enabled node that is awake and has script `T`, with that script.
pub fn all<T: ScriptTrait>(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &T)> {
    let enabled = crate::Whole::of(graph)
        .awake()
        .filter(|(_, node)| node.is_globally_enabled());
    enabled.filter_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

/// The one node with script `T`, which comes from a prefab such as `maze/hero`.
pub fn the_one<'a, T: ScriptTrait>(
    graph: &'a Graph,
    prefab: &str,
) -> Result<(Handle<Node>, &'a T), String> {
    let what = prefab.rsplit('/').next().unwrap_or(prefab);
    match all::<T>(graph).collect::<Vec<_>>()[..] {
        [one] => Ok(one),
        [] => Err(format!(
            "it has no {what}; drag in data/prefabs/{prefab}.rgs"
        )),
        [..] => Err(format!("it has more than one {what}; delete all but one")),
    }
}

/// Script `T` of a node.
pub fn of<T: ScriptTrait>(graph: &Graph, node: Handle<Node>) -> Result<&T, GameError> {
    graph
        .try_get_node(node)?
        .try_get_script()
        .ok_or_else(missing::<T>)
}

pub fn of_mut<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Result<&mut T, GameError> {
    graph
        .try_get_node_mut(node)?
        .try_get_script_mut()
        .ok_or_else(missing::<T>)
}

fn missing<T>() -> GameError {
    GameError::str(format!(
        "a node has lost its {} script",
        std::any::type_name::<T>()
    ))
}

/// Adds a copy of a prefab as the last child of `parent`. `None` if the prefab is not loaded.
pub fn instantiate_under(
    graph: &mut Graph,
    prefab: &ModelResource,
    parent: Handle<Node>,
) -> Option<Handle<Node>> {
    let data = prefab.data_ref();
    let model = data.as_loaded_ref()?;
    let root = model.get_scene().graph.get_root();
    let (copy, _) =
        ModelResource::instantiate_from(prefab.clone(), model, root, graph, &mut |_, _| {});
    graph.link_nodes(copy, parent);
    Some(copy)
}

/// A copy of script `T` from a prefab's root. `field` names the Inspector field in an error.
pub fn of_prefab<T: ScriptTrait + Clone>(
    prefab: &Option<ModelResource>,
    field: &str,
) -> Result<T, GameError> {
    let script = prefab.as_ref().and_then(|prefab| {
        let data = prefab.data_ref();
        let graph = &data.as_loaded_ref()?.get_scene().graph;
        graph[graph.get_root()].try_get_script::<T>().cloned()
    });
    script.ok_or_else(|| {
        let script = std::any::type_name::<T>().rsplit(':').next().unwrap_or("");
        GameError::str(format!("{field} needs a prefab with the {script} script"))
    })
}

/// Shows or hides a picture. One that the designer left unassigned is skipped.
pub fn set_visible(graph: &mut Graph, picture: Handle<Node>, visible: bool) {
    if let Ok(node) = graph.try_get_node_mut(picture)
        && node.visibility() != visible
    {
        node.set_visibility(visible);
    }
}

/// Makes a picture half see-through, which stands in for blinking where flashes are switched off.
pub fn set_faint(graph: &mut Graph, picture: Handle<Node>, is_faint: bool) {
    const FAINT: u8 = 127;
    if let Ok(picture) = graph.try_get_mut_of_type::<Rectangle>(picture)
        && (picture.color().a == FAINT) != is_faint
    {
        picture.set_color(
            picture
                .color()
                .with_new_alpha(if is_faint { FAINT } else { u8::MAX }),
        );
    }
}
