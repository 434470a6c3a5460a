//! The goals as the designer edits them. They are one prefab, which every sea shares.

use crate::shop::id_among;
use sim::scripts::prelude::*;
use turtle_rules::{Deed, Deeds, GoalId};

pub const GOALS_FILE: &str = "data/prefabs/turtle/goals/goals.rgs";

/// The root of the goals. They are its children, and come in their order.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1f96b3a8-d4e0-47c1-b52f-9c8a6e70d3b4")]
#[visit(optional)]
pub struct Goals {
    /// The effect prefab shown when a goal is met.
    pub met_effect: InheritableVariable<Option<ModelResource>>,
    /// In a sea with no current, a dodge is a near miss if the hit was less than this far off, in
    /// seconds. It counts only for goals there.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub near_miss_seconds: InheritableVariable<f32>,
    /// The effect prefab shown for such a near miss.
    pub near_miss_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Goals {
    fn default() -> Self {
        Self {
            met_effect: None.into(),
            near_miss_seconds: 0.2.into(),
            near_miss_effect: None.into(),
        }
    }
}

/// A goal is met once every number that is not zero has been reached.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e72c5d90-4a1f-4c83-96b5-0d3f8b1a7c6e")]
#[visit(optional)]
pub struct Goal {
    /// What the player reads, in about 30 letters. A # stands for the number that it asks.
    pub title: InheritableVariable<String>,
    /// How many stars to catch.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub stars: InheritableVariable<u32>,
    /// How many trails to catch every star of.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub trails: InheritableVariable<u32>,
    /// How many near misses to have.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub near_misses: InheritableVariable<u32>,
    /// How many times to change lanes.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub lane_changes: InheritableVariable<u32>,
    /// How long to swim, in seconds.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub seconds: InheritableVariable<u32>,
    /// How much to score, in points.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub score: InheritableVariable<u32>,
    /// One run must do it all. Otherwise runs add up.
    pub in_one_run: InheritableVariable<bool>,
    /// The reward, in coins.
    #[reflect(min_value = 0.0, max_value = 9999.0)]
    pub coins: InheritableVariable<u32>,
}

impl Goal {
    pub fn asks(&self) -> Deeds {
        let asked = [
            (Deed::Stars, *self.stars),
            (Deed::Trails, *self.trails),
            (Deed::NearMisses, *self.near_misses),
            (Deed::LaneChanges, *self.lane_changes),
            (Deed::Seconds, *self.seconds),
            (Deed::Score, *self.score),
        ];
        Deeds::from_iter(asked.map(|(deed, count)| (deed, count.into())))
    }

    /// One that asks for nothing is left out.
    pub(crate) fn all_in(prefab: &ModelResource) -> Vec<turtle_rules::Goal> {
        let data = prefab.data_ref();
        let Some(graph) = data.as_loaded_ref().map(|it| &it.get_scene().graph) else {
            return Vec::new();
        };
        let children = graph[graph.get_root()].children().iter();
        let nodes = children.map(|&child| &graph[child]);
        let goal = |node: &Node| {
            let script: &Self = node.try_get_script().filter(|_| node.is_enabled())?;
            let asks = Some(script.asks()).filter(|it| it.total() > 0)?;
            Some(turtle_rules::Goal {
                id: GoalId(id_among(node, nodes.clone())),
                title: script.title.replace('#', &asks.total().to_string()),
                asks,
                in_one_run: *script.in_one_run,
                coins: *script.coins,
            })
        };
        nodes.clone().filter_map(goal).collect()
    }
}

impl Declared for Goals {}

impl ScriptTrait for Goals {}

impl Declared for Goal {}

impl ScriptTrait for Goal {}
