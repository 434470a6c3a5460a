//! When to set off, board and jump, worked out from the scene.

use dungeon::course::{Boulder, CrackedTile};
use dungeon::{DungeonLevel, Footing, cell_at};
use dungeon_rules::course::{Gait, Point, Step};
use dungeon_rules::{Height, Legs, Shuttle, Spot};
use fyrox::scene::graph::Graph;
use rules::tick::{TICK_SECONDS, ticks_in};
use sim::declared::{Role, Stage, all_with, of_node};
use sim::hit_areas;
use sim::scripts;
use sim::space::{Vec2, mirror, place_of};

/// It plans as if it could be this early or late, in seconds.
const LEEWAY: f32 = 0.1 + TICK_SECONDS;
/// And gives hazards this wide a berth, in tiles.
const BERTH: f32 = 0.1;
/// How finely it looks along a step for an edge, in tiles.
const LOOK: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Ride {
    pub shuttle: Shuttle,
    pub from_stop: usize,
}

impl Ride {
    pub fn start(&self) -> Vec2 {
        self.stop(self.from_stop)
    }

    fn end(&self) -> Vec2 {
        self.stop(1 - self.from_stop)
    }

    fn stop(&self, stop: usize) -> Vec2 {
        let Spot { x, y, .. } = self.shuttle.stops[stop];
        world([x, y])
    }
}

pub fn world(point: Point) -> Vec2 {
    mirror(point.into())
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub legs: Legs,
}

impl Timing {
    pub fn stride(&self) -> f32 {
        self.legs.run_speed * TICK_SECONDS
    }

    /// The platform or lift that goes from one place to the other, if there is time to get on.
    pub fn ride(&self, graph: &Graph, from: Vec2, to: Vec2, now: u32) -> Option<Ride> {
        let detour = |ride: &Ride| (ride.start() - from).norm() + (ride.end() - to).norm();
        let ride = scripts::all::<Footing>(graph)
            .map(|(_, footing)| *footing.shuttle())
            .filter(|shuttle| shuttle.travel > 0)
            .flat_map(|shuttle| [0, 1].map(|from_stop| Ride { shuttle, from_stop }))
            .min_by(|a, b| detour(a).total_cmp(&detour(b)))?;
        let boarding = ((ride.start() - from).norm() / self.stride()) as u32 + ticks_in(LEEWAY);
        (ride.shuttle.stays(ride.from_stop, now) >= boarding).then_some(ride)
    }

    /// The best distance along a step at which to jump, if it takes a jump.
    pub fn take_off(&self, graph: &Graph, step: Step) -> Option<f32> {
        let (from, to, legs) = (world(step.from), world(step.to), self.legs);
        let looks = (0..=(step.length() / LOOK) as u32).map(|look| (look as f32 + 0.5) * LOOK);
        let at = |along: f32| from.lerp(&to, along / step.length());
        let leeway = LEEWAY * legs.run_speed;
        match step.gait {
            Gait::Leap => {
                let cracks: Vec<_> = scripts::all::<CrackedTile>(graph)
                    .map(|(tile, _)| cell_at(place_of(&graph[tile])))
                    .collect();
                let mut pit = looks.filter(|&along| {
                    floor_at(graph, at(along)).is_none() && !cracks.contains(&cell_at(at(along)))
                });
                let near = pit.next()? - LOOK / 2.0;
                let far = pit.next_back()? + LOOK / 2.0;
                let earliest = far - legs.radius - legs.run_speed * legs.air_time;
                let latest = near + legs.radius + legs.run_speed * (legs.late_jump - TICK_SECONDS);
                // From firm ground if that leaves the leeway, and never past the last moment.
                let wanted = (earliest + leeway).max(near + legs.radius - leeway);
                Some(wanted.min(latest - leeway))
            }
            Gait::Ledge => {
                let mut higher =
                    looks.filter(|&along| floor_at(graph, at(along)) > floor_at(graph, from));
                Some(higher.next()? - legs.radius - leeway)
            }
            Gait::Run | Gait::Ride => None,
        }
    }

    /// Whether a hero that sets off now, or a little sooner or later, meets no hazard.
    pub fn is_clear(&self, graph: &Graph, from: Vec2, to: Vec2, now: u32) -> bool {
        let length = (to - from).norm();
        let (ticks, leeway) = (
            (length / self.stride()).ceil().max(1.0) as u32,
            ticks_in(LEEWAY),
        );
        let mut hazards = all_with(graph, |it| {
            it.role().filter(|role| matches!(role, Role::Hazard(_)))
        });
        hazards.all(|(node, _)| {
            let (pulse, boulder) = (
                of_node(&graph[node], |it| it.beat()),
                graph[node].try_get_script::<Boulder>(),
            );
            let Some(area) = hit_areas(graph, node).next() else {
                return true;
            };
            let is_far = boulder.is_none() && (area.centre - from).norm() > length + 2.0;
            is_far
                || (0..=ticks).all(|tick| {
                    let place = from.lerp(&to, tick as f32 / ticks as f32);
                    [now.saturating_sub(leeway), now, now + leeway]
                        .iter()
                        .all(|start| {
                            let rolled = boulder.map_or(Vec2::zeros(), |it| {
                                it.place_after(start + tick) - area.centre
                            });
                            pulse.is_some_and(|pulse| {
                                pulse.stage_after(start + tick) != Stage::Armed
                            }) || area.distance_to(place - rolled) > self.legs.radius + BERTH
                        })
                })
        })
    }
}

pub fn floor_at(graph: &Graph, place: Vec2) -> Option<Height> {
    DungeonLevel::of(graph)
        .ok()?
        .room()
        .plan()
        .floor_at(cell_at(place))
}
