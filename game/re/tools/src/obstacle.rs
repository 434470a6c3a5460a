//! Reasons why no inputs at all can clear a /re/ level.

use crate::reach::{Envelope, is_out_of_reach};
use check::bot::{Patience, terrain_of_run};
use check::prove::{Extent, Fixtures, Powers, Probe, Reason, seal, thickness};
use fyrox::core::pool::Handle;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::graph::{Graph, physics::CoefficientCombineRule};
use fyrox::scene::{node::Node, rigidbody::RigidBodyType};
use re::{ReLevel, SquareHero};
use sim::{Area, colliders, hit_areas, scripts};

/// The core that keeps the hero out of solids is lost in rounding if it is thinner, in tiles.
const THINNEST_HERO: f32 = 0.25;

const OUT_OF_REACH: Reason =
    Reason("The goal is out of jumping reach, and corpses are switched off.");

/// At no speed does the hero's centre enter a solid or get past a hazard, and what presses it into
/// a wall crushes it.
pub fn find(graph: &Graph, powers: &Powers, patience: &mut Patience) -> Option<Reason> {
    let level = ReLevel::of(graph).ok()?;
    let (hero, script) = (
        level.hero(),
        scripts::of::<SquareHero>(graph, level.hero()).ok()?,
    );
    let body = (hit_areas(graph, hero).next()).filter(|body| thickness(body) >= THINNEST_HERO)?;
    let fixtures = Fixtures::read(graph, powers, hero)?;
    let (bounce, terrain) = (bounce_of_ordinary(graph, hero)?, terrain_of_run(graph)?);
    let (gravity, bounds) = (*level.gravity, terrain.bounds());
    let probe = Probe {
        start: body.centre,
        clearance: 0.0,
        reach: body.reach,
        presses: &[],
        stops_at_walls: true,
    };
    // The hero comes back inside anything but a wall, or above it on a pile of corpses.
    let starts = fixtures
        .checkpoints
        .iter()
        .map(|stop| stop.place)
        .chain([body.centre]);
    let holds = |barrier: &&Area| {
        let Extent { low, high } = Extent::of(barrier).grown(body.reach);
        !starts
            .clone()
            .any(|start| (low.x..high.x).contains(&start.x) && high.y - body.reach >= start.y)
    };
    let [solids, hazards] = [&fixtures.solids, &fixtures.hazards]
        .map(|all| all.iter().filter(holds).cloned().collect::<Vec<_>>());
    seal(&terrain, &fixtures, [&solids, &hazards], &probe, patience).or_else(|| {
        let envelope = Envelope::of(
            script,
            body.reach,
            gravity,
            bounce,
            bounds.max.y - bounds.min.y,
        );
        let is_tame = gravity > 0.0 && *script.acceleration > 0.0 && *script.short_jump <= 1.0;
        let is_out = is_tame
            && !fixtures.has_other_solids
            && !fixtures.is_pushed
            && is_out_of_reach(&fixtures, &envelope, body.centre, bounds.min.y, patience);
        is_out.then_some(OUT_OF_REACH)
    })
}

/// How springy the hero is on a wall, or `None` if it has been made to fly or pass through things.
fn bounce_of_ordinary(graph: &Graph, hero: Handle<Node>) -> Option<f32> {
    let body = graph[hero].cast::<RigidBody>()?;
    let [collider] = colliders(graph, hero).collect::<Vec<_>>()[..] else {
        return None;
    };
    let bounce = match collider.restitution_combine_rule() {
        CoefficientCombineRule::Average => collider.restitution() / 2.0,
        _ => collider.restitution(),
    };
    let is_ordinary = body.body_type() == RigidBodyType::Dynamic
        && body.gravity_scale() == 1.0
        && collider.is_globally_enabled()
        && !collider.is_sensor()
        && collider.local_transform().position().xy().norm() < 1e-3
        && collider.collision_groups() == InteractionGroups::default()
        && collider.solver_groups() == InteractionGroups::default();
    (is_ordinary && (0.0..=0.5).contains(&bounce)).then_some(bounce)
}
