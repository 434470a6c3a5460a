//! Bots. Each plays the real scene through a player's inputs.

pub mod gauntlet;
pub mod re;
pub mod turtle;

use crate::headless::Simulation;
use fyrox::scene::graph::Graph;
use game::assets::FileProblem;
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
        "turtle" => Ok(turtle::bot()),
        other => Err(
            simulation.blame(fyrox::plugin::error::GameError::str(format!(
                "there is no bot for {other}"
            ))),
        ),
    }
}
