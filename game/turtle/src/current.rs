//! What makes a sea come in patterns.

use crate::hero::Turtle;
use crate::lane::Lane;
use crate::level::TurtleLevel;
use crate::pattern::{below, patch_of};
use crate::settings::TurtleSettings;
use crate::spawner::Spawner;
use crate::stock::Stock;
use rules::run::Setup;
use sim::declared::copy_of;
use sim::scripts::prelude::*;
use sim::space::{half_view, mirror, move_to, place_of};
use sim::{hit_areas, scripts};
use turtle_rules::{Dealer, Pace, Swimmer, TurtleLoadout, Waters};

/// Sends patterns down the lanes, in place of the spawner's single things. It is the root of a
/// prefab that holds the lanes and the spawner, and it sends the patterns that name that prefab.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c3e8a4f6-1b72-4d95-8a0c-7f5e2d9b6143")]
#[visit(optional)]
pub struct Current {
    /// The multiplier at which the sea stops getting faster.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.1)]
    pub top_speed: InheritableVariable<f32>,
    /// How much time every change of lane must have to spare for a pattern to be passable, in seconds.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub leeway_seconds: InheritableVariable<f32>,
    /// The least clear water between two patterns, in tiles. There is always enough to cross every lane.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub shortest_gap: InheritableVariable<f32>,
    /// A dodge is a near miss if the hit was less than this far off, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub near_miss_seconds: InheritableVariable<f32>,
    /// The reward for a near miss, in points.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub near_miss_points: InheritableVariable<u32>,
    /// The effect prefab shown for a near miss.
    pub near_miss_effect: InheritableVariable<Option<ModelResource>>,
    /// A pattern with at least this many stars is a trail.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub trail_stars: InheritableVariable<u32>,
    /// The reward for catching every star of a trail, in points.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub trail_points: InheritableVariable<u32>,
    /// The effect prefab shown for a whole trail.
    pub trail_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    dealer: Kept<Option<Dealer>>,
}

impl Default for Current {
    fn default() -> Self {
        Self {
            top_speed: 3.0.into(),
            leeway_seconds: 0.1.into(),
            shortest_gap: 8.0.into(),
            near_miss_seconds: 0.2.into(),
            near_miss_points: 20.into(),
            near_miss_effect: None.into(),
            trail_stars: 3.into(),
            trail_points: 50.into(),
            trail_effect: None.into(),
            dealer: Kept::default(),
        }
    }
}

/// What decides which patterns a level can have. The editor's warnings read it too.
pub struct Sea {
    /// The node with the [`Current`].
    pub current: Handle<Node>,
    /// The prefab that its patterns name.
    pub prefab: Option<ModelResource>,
    pub waters: Waters,
    pub pace: Pace,
    /// From the turtle to where things appear, in tiles.
    pub horizon: f32,
}

impl Sea {
    /// `None` if the level has no current, or lacks a part.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Option<Self> {
        let nodes = || below(graph, root).filter(|it| it.is_globally_enabled());
        let (node, current) = nodes().find_map(|it| Some((it, copy_of::<Current>(it)?)))?;
        let (hero, turtle) = nodes().find_map(|it| Some((it, copy_of::<Turtle>(it)?)))?;
        let settings = nodes().find_map(copy_of::<TurtleSettings>)?;
        let spawner = nodes().find_map(copy_of::<Spawner>)?;
        let lanes = nodes().filter(|it| copy_of::<Lane>(it).is_some());
        let mut lanes = Vec::from_iter(lanes.map(|it| place_of(it).y));
        lanes.sort_by(f32::total_cmp);
        let (place, top) = (place_of(hero), f64::from(current.top_speed.max(1.0)));
        Some(Self {
            current: node.handle(),
            prefab: node.resource(),
            waters: Waters {
                swimmer: Swimmer {
                    body: patch_of(&hit_areas(graph, hero.handle()).next()?, place),
                    lanes,
                    lane_speed: *turtle.lane_speed,
                    sight: half_view().x - mirror(place).x,
                },
                speed: *settings.speed,
                top,
                leeway: *current.leeway_seconds,
                shortest_gap: *current.shortest_gap,
            },
            pace: settings.pace(Some(top)),
            horizon: spawner.reach() - mirror(place).x,
        })
    }
}

impl Current {
    pub(crate) fn dealer(&self) -> Option<&Dealer> {
        self.dealer.as_ref()
    }

    /// Runs after all scripts, on a tick in which the sea has moved by `stride`.
    pub(crate) fn send_if_due(
        graph: &mut Graph,
        node: Handle<Node>,
        setup: &Setup,
        stride: f32,
    ) -> GameResult {
        let dealer = scripts::of_mut::<Self>(graph, node)?.dealer.take();
        let (level, stock) = (TurtleLevel::of(graph)?, Stock::of(graph)?);
        let (spawner, turtle) = (level.spawner(), mirror(place_of(&graph[level.turtle()])).x);
        let horizon = scripts::of::<Spawner>(graph, spawner)?.reach() - turtle;
        let mut dealer = dealer.unwrap_or_else(|| {
            let TurtleLoadout { earlier_runs } = setup.loadout.get();
            let label = format!("turtle patterns {earlier_runs}");
            // A set piece comes first.
            let placed = level.hazards(graph).into_iter();
            let ends = placed.map(|it| it.touched_by(stock.waters().swimmer.body).right);
            Dealer::new(setup.seed.stream(&label), ends.fold(horizon, f32::max))
        });
        let (deck, now) = (
            (stock.waters(), stock.designs()),
            (level.swim(), level.pace(graph)?),
        );
        let deal = dealer.tick(deck, now, stride, horizon);
        let due = deal.and_then(|it| Some((stock.prefab(it.pattern)?.clone(), it.ahead)));
        *scripts::of_mut::<Self>(graph, node)?.dealer = Some(dealer);
        let Some((prefab, ahead)) = due else {
            return Ok(());
        };
        let pattern = scripts::instantiate_under(graph, &prefab, spawner)
            .ok_or_else(|| GameError::str("a pattern cannot be loaded"))?;
        let height = graph[pattern].local_transform().position().y;
        move_to(graph, pattern, mirror(Vec2::new(turtle + ahead, height)));
        graph.update_hierarchical_data_for_descendants(pattern);
        Ok(())
    }
}

impl Declared for Current {}

impl ScriptTrait for Current {}
