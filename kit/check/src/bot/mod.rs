//! Bots. Each plays the real scene through a player's inputs.

mod patience;

pub use patience::Patience;

use crate::headless::{Headless, Simulation};
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::proof::JumpArc;
use rules::replay::Tape;
use sim::problem::FileProblem;
use sim::{Level, Run, Terrain};

/// Looks at the level before each tick and chooses that tick's input.
pub type Bot = Box<dyn FnMut(&Graph) -> Input>;

/// Makes the bot for a run that has not begun.
pub type BotMaker = fn(&Simulation) -> Result<Bot, FileProblem>;

/// Measures a level's jump by making it. `None` if its hero cannot.
pub type JumpMeter = fn(&mut Headless, &Level) -> Result<Option<JumpArc>, FileProblem>;

/// Presses what a tape says, and then nothing.
pub fn replaying(tape: Tape) -> Bot {
    Box::new(move |graph| {
        let tick = Run::of(graph).ok().map(Run::tick);
        tick.and_then(|it| tape.at(it)).unwrap_or_default()
    })
}

/// The terrain as a run has it, with any sky that its mode added.
pub fn terrain_of_run(graph: &Graph) -> Option<Terrain> {
    let bounds = Run::of(graph).ok()?.bounds();
    let corners = [bounds.min.add_scalar(0.5), bounds.max.add_scalar(-0.5)];
    Terrain::read_with_room(graph, &corners).ok()
}
