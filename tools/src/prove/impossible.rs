//! Reasons why no inputs at all can clear a level. In any doubt, there is none.

use super::Kind;
use super::fixtures::{Extent, Fixtures};
use super::powers::Powers;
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
use game::re::{ReLevel, SquareHero};
use game::scripts::{self, Goal};
use game::sim::{Area, Level, Terrain, colliders, hit_areas};
use game::space::place_of;
use rules::proof::Answer;
use rules::run::Setup;

/// Gauntlet's hero may squeeze through a gap this much narrower on each side, in tiles.
const SQUEEZE: f32 = 0.02;
/// The core that keeps /re/'s hero out of solids is lost in rounding if it is thinner, in tiles.
const THINNEST_HERO: f32 = 0.25;

/// Whether there is a reason why no run can clear a level.
pub enum Finding {
    /// An [`Answer::Impossible`].
    Certain(Answer),
    /// There would be one, but for a script that may do anything. The sentence names it.
    InDoubt(String),
    Nothing,
}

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
) -> Result<Finding, FileProblem> {
    let context = headless.engine.serialization_context.clone();
    let run = headless.start(level, Setup::default())?;
    let (graph, powers) = (run.graph(), Powers::read(run.graph()));
    let reason = match Kind::of(level) {
        Kind::Gauntlet => in_gauntlet(graph, &powers, patience),
        Kind::Re => in_re(graph, &powers, patience),
        Kind::Dungeon | Kind::Words | Kind::Endless => None,
    };
    Ok(match (reason, powers.doubt(&context.script_constructors)) {
        (None, _) => Finding::Nothing,
        (Some(_), Some(doubt)) => Finding::InDoubt(format!("It looks impossible, but {doubt}.")),
        (Some(reason), None) => Finding::Certain(Answer::Impossible {
            reason: reason.words().into(),
            place: scripts::all::<Goal>(graph)
                .next()
                .map(|(goal, _)| place_of(&graph[goal]).into()),
        }),
    })
}

/// Hazards prove nothing here, because hearts can be bought.
fn in_gauntlet(graph: &Graph, powers: &Powers, patience: &mut Patience) -> Option<Reason> {
    let hero = GauntletLevel::of(graph).ok()?.hero();
    let body = hit_areas(graph, hero).next()?;
    let fixtures = Fixtures::read(graph, powers, hero)?;
    let probe = Probe {
        start: body.centre,
        clearance: (thickness(&body) - SQUEEZE).max(0.0),
        reach: body.reach,
        presses: &fixtures.presses,
        stops_at_walls: false,
    };
    let layers = [&fixtures.solids[..], &[]];
    seal(&terrain_of_run(graph)?, &fixtures, layers, &probe, patience)
}

/// At no speed does the hero's centre enter a solid or get past a hazard, and what presses it into
/// a wall crushes it.
fn in_re(graph: &Graph, powers: &Powers, patience: &mut Patience) -> Option<Reason> {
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
            && is_out_of_reach(&fixtures, &envelope, body.centre, bounds.min.y, patience);
        is_out.then_some(Reason::OutOfReach)
    })
}

/// No point of a shape's outline is nearer to its centre. A capsule may lie off its centre.
fn thickness(area: &Area) -> f32 {
    match area.shape().as_capsule() {
        Some(capsule) => (capsule.radius - capsule.center().length()).max(0.0),
        None => area.thickness(),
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
    layers: [&[Area]; 2],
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
    } else if seals(0) {
        Some(Reason::Walls)
    } else if seals(1) {
        Some(Reason::Solids)
    } else {
        Some(Reason::Hazards)
    }
}
