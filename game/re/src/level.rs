//! A /re/ level's root, which also holds the state of the run.

use fyrox::resource::texture::TextureResource;
use re_rules::{Chances, Effort, Finished, Journey, Lantern, Par};
use serde::{Deserialize, Serialize};
use sim::Run;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::place_of;

/// On a scene's root node, makes the scene a /re/ level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4ec31dc4-7a47-431b-8b81-6224d13dc833")]
#[visit(optional)]
pub struct ReLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice about the first section, for a player who is stuck there.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// The most deaths that earn gold.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub par: InheritableVariable<u32>,
    /// The most deaths that earn silver. Any other clear earns bronze.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub silver: InheritableVariable<u32>,
    /// The fewest deaths that the first section takes. Each checkpoint has the par of its own.
    pub first_section_par: InheritableVariable<Option<u32>>,
    /// A section's hint shows after so many failures in it: restarts, and deaths past its par.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub failures_before_hint: InheritableVariable<u32>,
    /// It also shows after this long in the section, in seconds, for a player who is stuck alive.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 5.0)]
    pub seconds_before_hint: InheritableVariable<f32>,
    /// So many of the first sections show their hints at once, because those teach the controls.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub lessons: InheritableVariable<u32>,
    /// The pull downwards, in tiles per second squared.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub gravity: InheritableVariable<f32>,
    /// The time between the goal and the results, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub results_delay_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub journey: Journey,
    pub coins: u64,
    pub is_cleared: bool,
    pub hero: Handle<Node>,
    pub graveyard: Handle<Node>,
    /// One for each of the journey's checkpoints.
    pub reached: Vec<Handle<Node>>,
    /// Whether the hero comes back at `start` even so, as it does where a designer has put it.
    pub is_displaced: bool,
    pub chances: Chances,
    /// The start itself is a loop of deaths.
    pub is_hopeless: bool,
    pub start: Vec2,
    pub sections: usize,
    pub give_up_held: bool,
    pub restart_held: bool,
    /// In the section on show. A run of one section stays with that one to its end.
    pub effort: Effort,
    pub finished: Option<Finished>,
    /// The keepsakes that are still there, and those that this run has taken.
    pub lying: Vec<(Handle<Node>, Lantern)>,
    pub taken: Vec<Lantern>,
}

impl State {
    /// Where the hero comes back. It is none until the first is reached.
    fn checkpoint(&self) -> Handle<Node> {
        let last = self.reached.last().filter(|_| !self.is_displaced);
        last.copied().unwrap_or_default()
    }
}

impl Default for ReLevel {
    fn default() -> Self {
        Self {
            title: Default::default(),
            hint: Default::default(),
            picture: None.into(),
            par: 5.into(),
            silver: 10.into(),
            first_section_par: None.into(),
            failures_before_hint: 3.into(),
            seconds_before_hint: 60.0.into(),
            lessons: 0.into(),
            gravity: 40.0.into(),
            results_delay_seconds: 1.2.into(),
            state: Kept::default(),
        }
    }
}

impl ReLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub(super) fn par(&self) -> Par {
        Par {
            gold: *self.par,
            silver: *self.silver,
        }
    }

    pub fn journey(&self) -> &Journey {
        &self.state.journey
    }

    pub fn coins(&self) -> u64 {
        self.state.coins
    }

    pub fn is_cleared(&self) -> bool {
        self.state.is_cleared
    }

    pub fn hero(&self) -> Handle<Node> {
        self.state.hero
    }

    pub fn graveyard(&self) -> Handle<Node> {
        self.state.graveyard
    }

    /// One more than there are checkpoints.
    pub(super) fn sections(&self) -> usize {
        self.state.sections
    }

    /// Whether a place is below the level, which only a pit with no floor leads to.
    pub fn is_in_the_abyss(run: &Run, place: Vec2) -> bool {
        place.y < run.bounds().min.y
    }

    /// Where the current section starts.
    pub fn section_start(&self, graph: &Graph) -> Vec2 {
        graph
            .try_get_node(self.state.checkpoint())
            .map_or(self.state.start, place_of)
    }
}

impl Declared for ReLevel {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::Titled(field!(self.title)),
            Fact::Par(field!(self.par), *self.par),
            Fact::AbovePar(field!(self.silver), *self.silver),
            Fact::SectionPar(field!(self.first_section_par), *self.first_section_par),
        ]
    }
}

impl ScriptTrait for ReLevel {}

pub(super) fn state(graph: &Graph) -> Result<&State, GameError> {
    Ok(&ReLevel::of(graph)?.state)
}

pub(super) fn state_mut(graph: &mut Graph) -> Result<&mut State, GameError> {
    Ok(&mut scripts::of_mut::<ReLevel>(graph, graph.get_root())?.state)
}
