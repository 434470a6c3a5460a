//! What a mode's screens can see of a run.

use fyrox::scene::graph::Graph;
use rules::level::LevelKey;
use rules::save::Save;
use sim::Run;

/// A run in a window, and the player's side of it.
pub struct Showing<'a> {
    pub graph: &'a Graph,
    pub run: &'a Run,
    pub save: &'a Save,
    pub level: &'a LevelKey,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Lab {
    #[default]
    Closed,
    Open,
}
