use super::boulder::Boulder;
use super::cracked_tile::CrackedTile;
use super::lever::Lever;
use super::mover::Mover;
use dungeon_rules::Legs;
use dungeon_rules::course::{Course, Tuning};
use dungeon_stage::{DungeonLevel, lacking};
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::of_prefab;
use sim::scripts::prelude::*;

/// Names the pieces of jump courses and holds their numbers. In a room, it watches the levers.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30005")]
#[visit(optional)]
pub struct CourseKit {
    /// How long an early course takes at a run and with no waiting, in seconds.
    #[reflect(min_value = 10.0, max_value = 40.0, step = 1.0)]
    pub seconds: InheritableVariable<f32>,
    /// How much longer a middle course is, and a late one longer again, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 1.0)]
    pub seconds_per_depth: InheritableVariable<f32>,
    /// Tiles added to the widest gaps, which already take all but 0.1 s either way of the hero's
    /// jump. Prove the courses after raising it.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    pub extra_gap: InheritableVariable<u32>,
    /// The longest that a sprung lever stays down for a party, in seconds.
    #[reflect(min_value = 0.5, max_value = 10.0, step = 0.1)]
    pub spring_seconds: InheritableVariable<f32>,
    /// What a lone hero gets on top of the time from one sprung lever to the other, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub lone_spare_seconds: InheritableVariable<f32>,
    /// The prefab that ferries the hero over a wide pit.
    pub platform: InheritableVariable<Option<ModelResource>>,
    /// The prefab that takes the hero up and down two ledges.
    pub lift: InheritableVariable<Option<ModelResource>>,
    /// The prefab that cracks under the hero and then falls.
    pub cracked_tile: InheritableVariable<Option<ModelResource>>,
    /// The prefab for one tile of timed spikes.
    pub spikes: InheritableVariable<Option<ModelResource>>,
    /// The prefab that rolls across the way.
    pub boulder: InheritableVariable<Option<ModelResource>>,
    /// The prefab for one timed flame.
    pub flame_jet: InheritableVariable<Option<ModelResource>>,
    /// The prefab for a lever that stays down.
    pub lever: InheritableVariable<Option<ModelResource>>,
    /// The prefab for a lever that springs back.
    pub sprung_lever: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    course: Course,
    levers: Vec<Handle<Node>>,
}

impl Default for CourseKit {
    fn default() -> Self {
        let tuning = Tuning::default();
        Self {
            seconds: tuning.seconds.into(),
            seconds_per_depth: tuning.seconds_per_depth.into(),
            extra_gap: 0.into(),
            spring_seconds: tuning.spring_seconds.into(),
            lone_spare_seconds: tuning.lone_spare_seconds.into(),
            platform: None.into(),
            lift: None.into(),
            cracked_tile: None.into(),
            spikes: None.into(),
            boulder: None.into(),
            flame_jet: None.into(),
            lever: None.into(),
            sprung_lever: None.into(),
            state: Kept::default(),
        }
    }
}

impl CourseKit {
    /// The one in the room, if that is a course.
    pub fn of(graph: &Graph) -> Option<&Self> {
        scripts::all::<Self>(graph).next().map(|(_, kit)| kit)
    }

    pub fn course(&self) -> &Course {
        &self.state.course
    }

    pub fn levers(&self) -> &[Handle<Node>] {
        &self.state.levers
    }

    pub(super) fn watch(&mut self, course: Course, levers: Vec<Handle<Node>>) {
        *self.state = State { course, levers };
    }

    pub fn tuning(&self, legs: Legs) -> Result<Tuning, GameError> {
        Ok(Tuning {
            legs,
            seconds: *self.seconds,
            seconds_per_depth: *self.seconds_per_depth,
            extra_gap: (*self.extra_gap).try_into().unwrap_or(u8::MAX),
            platform: of_prefab::<Mover>(&self.platform, "Platform")?.pace(),
            lift: of_prefab::<Mover>(&self.lift, "Lift")?.pace(),
            boulder: of_prefab::<Boulder>(&self.boulder, "Boulder")?.pace(),
            crack_seconds: *of_prefab::<CrackedTile>(&self.cracked_tile, "Cracked Tile")?
                .hold_seconds,
            spring_seconds: *self.spring_seconds,
            lone_spare_seconds: *self.lone_spare_seconds,
        })
    }
}

impl Behaviour for CourseKit {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_down = |&lever| {
            scripts::of::<Lever>(tick.graph, lever)
                .is_ok_and(|lever| lever.is_down(tick.run.tick()))
        };
        if !DungeonLevel::of(tick.graph)?.room().is_solved()
            && self.state.levers.iter().all(is_down)
        {
            tick.run.report(GameEvent::RoomSolved);
        }
        Ok(())
    }
}

impl_script!(CourseKit);

impl Declared for CourseKit {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: platform, lift, cracked_tile, spikes, boulder, flame_jet, lever, sprung_lever)
    }
}
