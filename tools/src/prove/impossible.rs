//! Reasons why no inputs at all can clear a level. In any doubt, there is none.

use super::Kind;
use super::fixtures::{Extent, Fixtures};
use super::reach::{Envelope, is_out_of_reach};
use super::seal::{Probe, is_sealed};
use crate::bot::{Patience, terrain_of_run};
use crate::headless::Headless;
use fyrox::core::pool::Handle;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::graph::{Graph, physics::CoefficientCombineRule};
use fyrox::scene::{node::Node, rigidbody::RigidBodyType};
use game::assets::FileProblem;
use game::gauntlet::GauntletLevel;
use game::re::{Graveyard, ReLevel, SquareHero};
use game::scripts::{self, Goal};
use game::sim::{Area, Level, Terrain, colliders, hit_areas};
use game::space::place_of;
use rules::proof::Answer;
use rules::run::Setup;
use rules::tick::TICK_SECONDS;

/// Gauntlet's hero may squeeze through a gap this much narrower on each side, in tiles.
const SQUEEZE: f32 = 0.02;
/// /re/'s hero is not swept. While no part of it goes further than this in a tick, in tiles, it
/// cannot get past the middle of a barrier that is `THICK_ENOUGH`.
const LONGEST_STEP: f32 = 0.9;
const THICK_ENOUGH: f32 = 0.95;

#[derive(Clone, Copy)]
enum Reason {
    NoSensor,
    Walls,
    Solids,
    Hazards,
    OutOfReach,
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::NoSensor => {
                "The goal has no hit area; give it a ball, cuboid or capsule collider."
            }
            Self::Walls => "The goal is sealed off from the start by walls or the level's edge.",
            Self::Solids => {
                "The goal is sealed off from the start by solid things that never move."
            }
            Self::Hazards => "The goal is sealed off from the start by hazards that never move.",
            Self::OutOfReach => "The goal is out of jumping reach, and corpses are switched off.",
        }
    }
}

pub fn for_want_of_a_goal(level: &Level) -> Option<Answer> {
    let has_goal = scripts::all::<Goal>(&level.scene.graph).next().is_some();
    (matches!(Kind::of(level), Kind::Gauntlet | Kind::Re) && !has_goal).then(|| {
        Answer::Impossible {
            reason: format!(
                "The level has no goal; drag in data/prefabs/{}/goal.rgs.",
                level.mode.name()
            ),
            place: None,
        }
    })
}

pub fn find(
    headless: &mut Headless,
    level: &Level,
    patience: &mut Patience,
) -> Result<Option<Answer>, FileProblem> {
    let run = headless.start(level, Setup::default())?;
    let graph = run.graph();
    let reason = match Kind::of(level) {
        Kind::Gauntlet => in_gauntlet(graph, patience),
        Kind::Re => in_re(graph, patience),
        Kind::Dungeon | Kind::Words | Kind::Endless => None,
    };
    Ok(reason.map(|reason| Answer::Impossible {
        reason: reason.words().into(),
        place: scripts::all::<Goal>(graph)
            .next()
            .map(|(goal, _)| place_of(&graph[goal]).into()),
    }))
}

/// Hazards prove nothing here, because hearts can be bought.
fn in_gauntlet(graph: &Graph, patience: &mut Patience) -> Option<Reason> {
    let hero = GauntletLevel::of(graph).ok()?.hero();
    let (body, fixtures) = (hit_areas(graph, hero).next()?, Fixtures::read(graph, hero)?);
    let probe = Probe {
        start: body.centre,
        clearance: (thickness(&body) - SQUEEZE).max(0.0),
        reach: body.reach,
        thinnest: 0.0,
        lowest: f32::MIN,
    };
    let layers = [&fixtures.walls[..], &fixtures.solids, &[]];
    seal(&terrain_of_run(graph)?, &fixtures, layers, &probe, patience)
}

fn in_re(graph: &Graph, patience: &mut Patience) -> Option<Reason> {
    let level = ReLevel::of(graph).ok()?;
    let (hero, script) = (
        level.hero(),
        scripts::of::<SquareHero>(graph, level.hero()).ok()?,
    );
    let (body, fixtures) = (hit_areas(graph, hero).next()?, Fixtures::read(graph, hero)?);
    let (bounce, terrain) = (bounce_of_ordinary(graph, hero)?, terrain_of_run(graph)?);
    let (gravity, bounds) = (*level.gravity, terrain.bounds());

    // All that it can gain by falling from the top of the level comes on top of a running jump
    // from the fastest platform.
    let fastest = LONGEST_STEP / TICK_SECONDS - script.tumble.abs() * body.reach;
    let running_jump = script.speed.hypot(script.jump_speed(graph)) + fixtures.fastest_solid;
    let is_tame = fastest > running_jump
        && gravity > 0.0
        && *script.acceleration > 0.0
        && *script.short_jump <= 1.0;
    if !is_tame || thickness(&body) + THICK_ENOUGH / 2.0 < LONGEST_STEP {
        return None;
    }
    let safe_fall = (fastest.powi(2) - running_jump.powi(2)) / (2.0 * gravity);
    let probe = Probe {
        start: body.centre,
        clearance: 0.0,
        reach: LONGEST_STEP,
        thinnest: THICK_ENOUGH,
        lowest: bounds.max.y - safe_fall,
    };
    // On a pile of corpses, the hero comes back above anything but a wall.
    let starts = fixtures
        .checkpoints
        .iter()
        .map(|stop| stop.place)
        .chain([body.centre]);
    let holds = |barrier: &&Area| {
        let Extent { low, high } = Extent::of(barrier).grown(body.reach);
        !starts
            .clone()
            .any(|start| (low.x..high.x).contains(&start.x) && barrier.centre.y > start.y)
    };
    let [solids, hazards] = [&fixtures.solids, &fixtures.hazards]
        .map(|all| all.iter().filter(holds).cloned().collect::<Vec<_>>());
    let layers = [&fixtures.walls[..], &solids, &hazards];
    seal(&terrain, &fixtures, layers, &probe, patience).or_else(|| {
        let graveyard = scripts::of::<Graveyard>(graph, level.graveyard()).ok()?;
        let envelope = Envelope::of(
            script,
            body.reach,
            gravity,
            bounce,
            bounds.max.y - bounds.min.y,
        );
        let is_out = *graveyard.most_corpses == 0
            && !fixtures.has_other_solids
            && is_out_of_reach(
                &fixtures,
                &envelope,
                body.centre,
                bounds.min.y + 1.0,
                patience,
            );
        is_out.then_some(Reason::OutOfReach)
    })
}

/// No point of a shape's outline is nearer to its centre. A capsule may lie off its centre.
fn thickness(area: &Area) -> f32 {
    match area.shape().as_capsule() {
        Some(capsule) => (capsule.radius - capsule.center().length()).max(0.0),
        None => area.shape().ccd_thickness(),
    }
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

/// Names the plainest kind of barrier that is enough, of walls, solids and hazards.
fn seal(
    terrain: &Terrain,
    fixtures: &Fixtures,
    layers: [&[Area]; 3],
    probe: &Probe,
    patience: &mut Patience,
) -> Option<Reason> {
    if fixtures.goals.is_empty() {
        return Some(Reason::NoSensor);
    }

    let mut seals = |kinds: usize| {
        let barriers = layers[..kinds].iter().copied().flatten();
        is_sealed(terrain, fixtures, barriers, probe, patience) == Some(true)
    };
    if !seals(layers.len()) {
        None
    } else if seals(1) {
        Some(Reason::Walls)
    } else if seals(2) {
        Some(Reason::Solids)
    } else {
        Some(Reason::Hazards)
    }
}
