//! Bots. Each plays the real scene through a player's inputs.

pub mod dungeon;
pub mod gauntlet;
mod patience;
pub mod re;
pub mod turtle;
pub mod words;

pub use patience::Patience;

use crate::headless::Simulation;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use game::assets::FileProblem;
use game::sim::{Run, Terrain};
use rules::input::Input;

/// Looks at the level before each tick and chooses that tick's input.
pub type Bot = Box<dyn FnMut(&Graph) -> Input>;

/// The bot for a run that has not begun.
pub fn for_run(simulation: &Simulation) -> Result<Bot, FileProblem> {
    match simulation.mode().name() {
        "re" => Ok(re::bot()),
        "gauntlet" => {
            let mut plan = gauntlet::plan(simulation)?;
            Ok(Box::new(move |_| plan.next().unwrap_or_default()))
        }
        "dungeon" => Ok(dungeon::bot()),
        "turtle" => Ok(turtle::bot()),
        "words" => Ok(words::bot()),
        other => Err(
            simulation.blame(fyrox::plugin::error::GameError::str(format!(
                "there is no bot for {other}"
            ))),
        ),
    }
}

/// Script `T` of a node or of the nearest node above it.
pub(crate) fn above<T: fyrox::script::ScriptTrait>(
    graph: &Graph,
    node: Handle<Node>,
) -> Option<&T> {
    graph
        .find_up_map(node, &mut |node| node.try_get_script::<T>())
        .map(|(_, script)| script)
}

/// The terrain as a run has it, with any sky that its mode added.
pub(crate) fn terrain_of_run(graph: &Graph) -> Option<Terrain> {
    let bounds = Run::of(graph).ok()?.bounds();
    let corners = [bounds.min.add_scalar(0.5), bounds.max.add_scalar(-0.5)];
    Terrain::read_with_room(graph, &corners).ok()
}
