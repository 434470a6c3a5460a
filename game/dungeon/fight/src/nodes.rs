//! A fight's nodes: finding, adding and moving them.

use fyrox::scene::dim2::rectangle::Rectangle;
use sim::scripts::instantiate_under;
use sim::scripts::prelude::*;

/// The enemies, threats or hearts of the fight on node `fight`.
pub fn parts<T: ScriptTrait>(
    graph: &Graph,
    fight: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, &T)> {
    let children = graph[fight].children().iter();
    children.filter_map(|&child| Some((child, graph[child].try_get_script()?)))
}

/// `place` is within `parent`, and `field` names the Inspector field in an error.
pub(crate) fn put(
    graph: &mut Graph,
    prefab: &Option<ModelResource>,
    parent: Handle<Node>,
    place: Vec2,
    field: &str,
) -> Result<Handle<Node>, GameError> {
    let node = prefab
        .as_ref()
        .and_then(|prefab| instantiate_under(graph, prefab, parent));
    let node = node.ok_or_else(|| GameError::str(format!("{field} needs a prefab")))?;
    set_place(graph, node, place);
    graph.update_hierarchical_data_for_descendants(node);
    Ok(node)
}

/// A room and its fight are at the world's origin, so within them no transform is needed.
pub(crate) fn set_place(graph: &mut Graph, node: Handle<Node>, place: Vec2) {
    if graph[node].local_transform().position().xy() != place {
        graph[node]
            .local_transform_mut()
            .set_position(place.push(0.0));
    }
}

/// How many rows a picture's sheet has.
pub(crate) fn rows_of(graph: &Graph, picture: Handle<Node>) -> u32 {
    let picture = graph.try_get_of_type::<Rectangle>(picture);
    picture.map_or(1, |it| (1.0 / it.uv_rect().size.y).round() as u32)
}
