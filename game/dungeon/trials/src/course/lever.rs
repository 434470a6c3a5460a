use dungeon_stage::{DungeonLevel, party};
use rules::party::PartySize;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Beat, Layout, Moment, Pose};
use sim::scripts::prelude::*;
use sim::space::place_of;

/// How many ticks each shake takes, as it rattles.
const SHAKE: u32 = 5;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/lever.ron"));

/// Goes down when a hero touches its sensor collider. A sprung one comes back up some time after
/// the hero has let go, unless the room is solved by then.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30009")]
#[visit(optional)]
pub struct Lever {
    /// How long it rattles before it springs back, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub rattle_seconds: InheritableVariable<f32>,
    /// Its clips are up and down. Its rows are plain and sprung.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as it goes down.
    pub pull_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it springs back.
    pub spring_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// For how many ticks it holds, if not for good.
    spring: Option<u32>,
    lone_spring: Option<u32>,
    down_until: Option<u32>,
}

impl Default for Lever {
    fn default() -> Self {
        Self {
            rattle_seconds: 0.75.into(),
            picture: Default::default(),
            pull_effect: None.into(),
            spring_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl Lever {
    pub fn is_down(&self, tick: u32) -> bool {
        self.state.down_until.is_some_and(|until| tick < until)
    }

    fn is_sprung(&self) -> bool {
        self.state.spring.is_some()
    }

    pub(super) fn down_until(&self) -> Option<u32> {
        self.state.down_until
    }

    pub(super) fn set_spring(&mut self, ticks: u32, ticks_alone: u32) {
        (self.state.spring, self.state.lone_spring) = (Some(ticks), Some(ticks_alone));
    }

    pub fn pull(&mut self, tick: u32) {
        let until = tick.saturating_add(self.state.spring.unwrap_or(u32::MAX));
        self.state.down_until = self.state.down_until.max(Some(until));
    }

    /// Where it is drawn, which on a ledge is not where it stands.
    fn seen_at(&self, tick: &Tick) -> Vec2 {
        tick.graph
            .try_get_node(*self.picture)
            .map_or(tick.place(), place_of)
    }
}

impl Behaviour for Lever {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if DungeonLevel::of(tick.graph)?.room().is_solved() {
            self.state.down_until = Some(u32::MAX);
        }
        let Some(until) = self.state.down_until else {
            return Ok(());
        };
        let left = until.saturating_sub(tick.run.tick());
        if left == 0 {
            self.state.down_until = None;
            tick.run.cue(&self.spring_effect, self.seen_at(tick), None);
        }
        let looks_down = left >= ticks_in(*self.rattle_seconds) || left / SHAKE % 2 == 1;
        let pose = Pose::of(if looks_down { "down" } else { "up" })
            .facing(if self.is_sprung() { "sprung" } else { "plain" })
            .at(Moment::Looping(Beat::at(tick.run.tick())));
        animation::show(tick.graph, *self.picture, &LAYOUT, pose);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if self.state.down_until.is_none() {
            tick.run.cue(&self.pull_effect, self.seen_at(tick), None);
        }
        if party::size(tick.graph) == PartySize::ALONE {
            self.state.spring = self.state.lone_spring;
        }
        self.pull(tick.run.tick());
        Ok(())
    }
}

impl_script!(Lever);
