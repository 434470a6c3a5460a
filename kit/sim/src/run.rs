//! What every script of a running level can see and report to.

use super::dash::Dashes;
use super::handling::Bodies;
use super::origin::Origin;
use crate::kept::Kept;
use crate::perks::Perks;
use crate::space::Vec2;
use fyrox::core::dyntype::{DynTypeContainer, DynTypeWrapper};
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameError;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{graph::Graph, node::Node};
use rules::event::GameEvent;
use rules::input::Input;
use rules::loadout::Loadout;
use rules::replay::Log;
use rules::run::{Aid, RunResult, Setup};
use serde::{Deserialize, Serialize};

/// A rectangle in world coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// A square that reaches `reach` tiles to each side.
    pub fn around(place: Vec2, reach: f32) -> Self {
        let (min, max) = (place, place);
        Self { min, max }.grown(reach)
    }

    #[must_use]
    pub fn grown(self, tiles: f32) -> Self {
        Self {
            min: self.min.add_scalar(-tiles),
            max: self.max.add_scalar(tiles),
        }
    }
}

/// An effect prefab to show and play. It goes into a scene of its own, so it cannot affect the run.
#[derive(Clone, Debug)]
pub struct Cue {
    pub prefab: ModelResource,
    pub place: Vec2,
    /// For a `FloatingNumber` in the prefab.
    pub number: Option<u32>,
    /// Multiplies the pitch of its sounds.
    pub pitch: f32,
}

/// Why the hero is suddenly somewhere else, in a run that goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leap {
    /// With the place where it died.
    Death(Vec2),
    Restart,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunState {
    pub setup: Setup,
    pub tick: u32,
    pub input: Input,
    pub bounds: Bounds,
    pub focus: Vec2,
    /// Before and after the latest tick, in tiles.
    pub scrolled: [f64; 2],
    pub used_lab: bool,
    pub tuned: bool,
    pub aid: Aid,
    pub without_flashes: bool,
    /// Where it was asked to start, if not at the level's start.
    pub start_at: Option<Vec2>,
    pub origins: Vec<Origin>,
    /// Fixed on the tick that ends the run. The scene plays on behind the results screen.
    pub result: Option<RunResult>,
}

impl RunState {
    pub fn of(setup: Setup) -> Self {
        Self {
            setup,
            ..Self::default()
        }
    }
}

/// Lives in the user data of the level's graph.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "7b0c51f2-43a6-4d0e-9a51-0c6f1d2be8a4")]
#[visit(optional)]
pub struct Run {
    #[reflect(hidden)]
    pub(super) state: Kept<RunState>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) events: Vec<GameEvent>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) touched: Vec<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) cues: Vec<Cue>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) notices: Vec<String>,
    /// On the latest tick.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) leap: Option<Leap>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) dashes: Dashes,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) bodies: Bodies,
    /// The first script error. The engine itself drops these when there is no window.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) failure: Option<String>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) perks: Perks,
    /// A reload loses it, and also makes the run one that leaves no replay.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) log: Log,
    /// While the run is lent, they take its place in the graph.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(super) sleepers: DynTypeContainer,
}

impl Run {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        Ok(graph.user_data.data_ref()?)
    }

    /// The same without the cost of an error.
    pub(super) fn of_if_any(graph: &Graph) -> Option<&Self> {
        graph.user_data.data_ref().ok()
    }

    pub fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        Ok(graph.user_data.data_mut()?)
    }

    /// Lends the run and the rest of its graph at the same time.
    pub fn with<T>(
        graph: &mut Graph,
        work: impl FnOnce(&mut Graph, &mut Self) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        let mut lent = std::mem::take(&mut graph.user_data);
        let result = match lent.data_mut::<Self>() {
            Ok(run) => {
                std::mem::swap(&mut graph.user_data, &mut run.sleepers);
                let result = crate::panics::defer(|| work(graph, run));
                std::mem::swap(&mut graph.user_data, &mut run.sleepers);
                result
            }
            Err(error) => crate::panics::defer(|| Err(error.into())),
        };
        graph.user_data = lent;
        result.resume()
    }

    pub(super) fn move_into(self, graph: &mut Graph) {
        graph.user_data.0 = Some(DynTypeWrapper(Box::new(self)));
    }

    pub fn setup(&self) -> &Setup {
        &self.state.setup
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// For a run that a reload has kept, since it keeps no code.
    pub fn use_perks(&mut self, perks: Perks) {
        self.perks = perks;
    }

    /// How far things that dashed went, on this tick and the one before.
    pub fn dashes(&self) -> &Dashes {
        &self.dashes
    }

    pub fn perks(&self) -> &Perks {
        &self.perks
    }

    /// For a mode that learns only as it is played what its replay must start with.
    pub fn loadout_mut(&mut self) -> &mut Loadout {
        &mut self.state.setup.loadout
    }

    /// The number of ticks that have been completed.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// The same, but it stops when the run is over.
    pub fn ticks_played(&self) -> u32 {
        self.state.result.map_or(self.tick(), |result| result.ticks)
    }

    pub fn input(&self) -> Input {
        self.state.input
    }

    /// The rectangle around all of the level's tiles.
    pub fn bounds(&self) -> Bounds {
        self.state.bounds
    }

    /// For a mode that builds its ground while it runs.
    pub fn set_bounds(&mut self, bounds: Bounds) {
        self.state.bounds = bounds;
    }

    /// What the camera follows.
    pub fn focus(&self) -> Vec2 {
        self.state.focus
    }

    pub fn set_focus(&mut self, place: Vec2) {
        self.state.focus = place;
    }

    /// For a mode that puts the hero back and plays on.
    pub fn note_leap(&mut self, leap: Leap) {
        self.leap = Some(leap);
    }

    /// Moves the backdrops as if the camera had gone this many tiles right, for a level that
    /// streams past a fixed camera.
    pub fn scroll(&mut self, tiles: f32) {
        self.state.scrolled[1] += f64::from(tiles);
    }

    pub fn scrolled_between_ticks(&self, blend: f32) -> f64 {
        let [before, after] = self.state.scrolled;
        before + (after - before) * f64::from(blend)
    }

    pub fn is_over(&self) -> bool {
        self.state.result.is_some()
    }

    /// Whether a lab switch has been on at any time.
    pub fn used_lab(&self) -> bool {
        self.state.used_lab
    }

    /// Whether it began away from the level's start, or anything that affects play was reloaded
    /// under it. Such a run leaves no replay and no record.
    pub fn is_tuned(&self) -> bool {
        self.state.tuned
    }

    pub fn mark_tuned(&mut self) {
        self.state.tuned = true;
    }

    /// Whether any of it has been played at a slower game speed.
    pub fn is_assisted(&self) -> bool {
        self.aid() == Aid::Assisted
    }

    /// Which records it competes for.
    pub fn aid(&self) -> Aid {
        self.state.aid
    }

    pub fn mark_assisted(&mut self) {
        self.state.aid = Aid::Assisted;
    }

    /// Whether pictures may blink. Nothing but looks may depend on it.
    pub fn allows_flashes(&self) -> bool {
        !self.state.without_flashes
    }

    pub fn allow_flashes(&mut self, is_allowed: bool) {
        self.state.without_flashes = !is_allowed;
    }

    pub fn report(&mut self, event: GameEvent) {
        self.events.push(event);
    }

    /// What has been reported on the latest tick.
    pub fn events(&self) -> &[GameEvent] {
        &self.events
    }

    /// The bodies whose scripts were told of a touch on the latest tick.
    pub fn touched(&self) -> &[Handle<Node>] {
        &self.touched
    }

    /// On the latest tick.
    pub fn leap(&self) -> Option<Leap> {
        self.leap
    }

    /// Does nothing if the designer left the effect's field empty.
    pub fn cue(&mut self, prefab: &Option<ModelResource>, place: Vec2, number: Option<u32>) {
        self.cues.extend(prefab.clone().map(|prefab| Cue {
            prefab,
            place,
            number,
            pitch: 1.0,
        }));
    }

    /// The same at the focus, with its sounds at a multiple of their pitch.
    pub fn cue_at_pitch(&mut self, prefab: &Option<ModelResource>, pitch: f32) {
        self.cues.extend(prefab.clone().map(|prefab| Cue {
            prefab,
            place: self.state.focus,
            number: None,
            pitch,
        }));
    }

    /// Shows the player a sentence, if there is a window.
    pub fn tell(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }
}
