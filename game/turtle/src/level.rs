//! A Turtle Run level's root, which also holds the state of the run.

use crate::deeds::Tally;
use crate::pattern::{below, is_hazard, is_star, patch_of};
use crate::settings::TurtleSettings;
use crate::shop::Shell;
use crate::stock::Stock;
use fyrox::resource::texture::TextureResource;
use rules::run::Aid;
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::space::place_of;
use sim::{Run, hit_areas, scripts};
use turtle_rules::{Deed, Deeds, Feats, GoalBook, Pace, Patch, Quest, Swim, payout};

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
    pub current: Option<Handle<Node>>,
    /// The multiplier at which the sea stops getting faster.
    pub top: Option<f64>,
    pub tally: Tally,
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

    /// `Some` if the sea comes in patterns.
    pub fn current(&self) -> Option<Handle<Node>> {
        self.state.current
    }

    pub(crate) fn pace(&self, graph: &Graph) -> Result<Pace, GameError> {
        Ok(self.settings(graph)?.pace(self.state.top))
    }

    /// Those that the sea carries, as the latest tick began: in tiles to the right of the turtle,
    /// and at their own heights.
    pub fn hazards(&self, graph: &Graph) -> Vec<Patch> {
        self.patches(graph, is_hazard)
    }

    /// The same for the stars that have not been caught.
    pub fn stars(&self, graph: &Graph) -> Vec<Patch> {
        self.patches(graph, is_star)
    }

    fn patches(&self, graph: &Graph, is_wanted: fn(&Node) -> bool) -> Vec<Patch> {
        let origin = Vec2::x() * place_of(&graph[self.turtle()]).x;
        let nodes = below(graph, self.spawner()).filter(|it| it.is_globally_enabled());
        let areas = (nodes.filter(|it| is_wanted(it))).flat_map(|it| hit_areas(graph, it.handle()));
        areas.map(|it| patch_of(&it, origin)).collect()
    }

    /// What the run has done that a goal may ask for.
    pub fn deeds(&self) -> Deeds {
        let Tally { deeds, ticks, .. } = &self.state.tally;
        let mut deeds = deeds.clone();
        deeds.add(Deed::Seconds, (ticks / TICKS_PER_SECOND).into());
        deeds.add(Deed::Score, self.swim().score());
        deeds
    }

    pub(crate) fn feats(&self, graph: &Graph) -> Result<Feats, GameError> {
        Ok(Feats {
            goals: Stock::of(graph)?.goal_list().into(),
            deeds: self.deeds(),
        })
    }

    /// This run's goals. They stay the same when it ends and the save's `book` moves on.
    pub(crate) fn quests<'a>(
        &self,
        graph: &'a Graph,
        book: &GoalBook,
    ) -> Result<Vec<Quest<'a>>, GameError> {
        let book = self.state.tally.book.as_ref().unwrap_or(book);
        Ok(book.quests(Stock::of(graph)?.goal_list(), &self.deeds()))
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
