//! Scripts that any mode can use, one to a file.
//!
//! A script's UUID and its field names are stored in levels, so they must never change.

mod checkpoint;
mod coin;
mod effect;
mod floating_number;
mod follow_camera;
mod goal;
mod hazard;
mod music;
mod parallax;
mod patrol;
mod powers;
mod pulse;
mod sprite;
mod walls;

pub use checkpoint::Checkpoint;
pub use coin::Coin;
pub use effect::Effect;
pub use floating_number::FloatingNumber;
pub use follow_camera::FollowCamera;
pub use goal::Goal;
pub use hazard::Hazard;
pub use music::Music;
pub use parallax::Parallax;
pub use patrol::Patrol;
pub use powers::powers_of;
pub use pulse::{Pulse, Stage};
pub use sprite::Sprite;
pub use walls::Walls;

use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::dim2::rectangle::Rectangle;
use fyrox::script::constructor::ScriptConstructorContainer;
use prelude::*;

pub(crate) fn register(constructors: &ScriptConstructorContainer) {
    constructors
        .add_declared::<Checkpoint>("Checkpoint")
        .add_declared::<Coin>("Coin")
        .add_declared::<Parallax>("Parallax")
        .add_declared::<Effect>("Effect")
        .add_declared::<FloatingNumber>("Floating Number")
        .add_declared::<FollowCamera>("Follow Camera")
        .add_declared::<Goal>("Goal")
        .add_declared::<Hazard>("Hazard")
        .add_declared::<Music>("Music")
        .add_declared::<Patrol>("Patrol")
        .add_declared::<Pulse>("Pulse")
        .add_declared::<Sprite>("Sprite")
        .add_declared::<Walls>("Walls");
}

/// Every enabled node that has script `T`, with that script.
pub fn all<T: ScriptTrait>(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &T)> {
    let enabled = graph
        .pair_iter()
        .filter(|(_, node)| node.is_globally_enabled());
    enabled.filter_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

/// The one node with script `T`, which comes from a prefab such as `gauntlet/hero`.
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

/// What nearly every script needs.
pub mod prelude {
    pub use super::powers::{AddDeclared, Declared, Power};
    pub use crate::impl_script;
    pub use crate::kept::Kept;
    pub use crate::sim::{Behaviour, Tick};
    pub use crate::space::Vec2;
    pub use fyrox::core::{pool::Handle, variable::InheritableVariable};
    pub use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
    pub use fyrox::graph::SceneGraph;
    pub use fyrox::plugin::error::{GameError, GameResult};
    pub use fyrox::resource::model::ModelResource;
    pub use fyrox::scene::{graph::Graph, node::Node};
    pub use fyrox::script::{ScriptContext, ScriptTrait};
    pub use rules::event::GameEvent;
}
