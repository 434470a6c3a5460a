//! A Turtle Run level's root, which also holds the state of the run.

use crate::settings::TurtleSettings;
use crate::shop::Shell;
use fyrox::resource::texture::TextureResource;
use rules::run::Aid;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::{Run, scripts};
use turtle_rules::{Swim, payout};

/// The sea never moves further in one tick, in tiles. By then everything crosses the whole screen
/// between two ticks, so more would look and play the same and only cost the sweep its precision.
const LONGEST_STRIDE: f64 = 127.0;

/// On a scene's root node, makes the scene a Turtle Run level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "70de9e8f-a8a6-4843-8bc0-1dd63e67f0b9")]
#[visit(optional)]
pub struct TurtleLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice, shown as the run starts.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    #[reflect(hidden)]
    pub(crate) state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub swim: Swim,
    pub turtle: Handle<Node>,
    pub spawner: Handle<Node>,
    pub settings: Handle<Node>,
    /// The high score before this run, and of which kind of run. Only a window sets it.
    pub score_to_beat: Option<(u64, Aid)>,
    pub is_new_best: bool,
}

impl TurtleLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub(crate) fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
    }

    pub fn swim(&self) -> &Swim {
        &self.state.swim
    }

    pub fn turtle(&self) -> Handle<Node> {
        self.state.turtle
    }

    pub fn spawner(&self) -> Handle<Node> {
        self.state.spawner
    }

    pub(crate) fn settings<'a>(&self, graph: &'a Graph) -> Result<&'a TurtleSettings, GameError> {
        scripts::of(graph, self.state.settings)
    }

    /// In the shop's order.
    pub(super) fn shells<'a>(
        &self,
        graph: &'a Graph,
    ) -> Result<Vec<(&'a Shell, turtle_rules::Shell)>, GameError> {
        let children = graph.try_get_node(self.state.settings)?.children().iter();
        Ok(Shell::all_among(children.map(|&child| &graph[child])))
    }

    /// Whether this run has passed the high score.
    pub(crate) fn is_new_best(&self) -> bool {
        self.state.is_new_best
    }

    /// What the run pays if it ends now.
    pub(crate) fn coins(&self, graph: &Graph) -> Result<u64, GameError> {
        let percent = *self.settings(graph)?.payout_percent;
        Ok(payout(self.swim().score(), percent))
    }

    /// How far the sea moves on this tick, in tiles. `None` once everything stands still.
    pub fn stride(&self, graph: &Graph, run: &Run) -> Result<Option<f32>, GameError> {
        let at_first = f64::from(*self.settings(graph)?.speed * TICK_SECONDS);
        let stride = (at_first * self.swim().multiplier()).min(LONGEST_STRIDE);
        Ok((!self.swim().is_hit() && !run.is_over()).then_some(stride as f32))
    }
}

impl Declared for TurtleLevel {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

impl ScriptTrait for TurtleLevel {}
