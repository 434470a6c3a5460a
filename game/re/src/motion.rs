//! Following up the physics' step, so that no speed skips a solid or a touch.

use crate::graveyard::Graveyard;
use crate::hero::SquareHero;
use crate::level::ReLevel;
use crate::passage::Passage;
use crate::piece::{Give, Piece};
use crate::support::body_mut;
use crate::sweep::{Swept, sweep};
use fyrox::core::algebra::UnitComplex;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::rigidbody::RigidBodyType;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::place_of;
use sim::{Area, Bounds, Run, Steps, Whole, colliders};

/// A shove along a wall is at most twice as fast as what shoves, which has its own way besides.
const STEPS_IN_RANGE: f32 = 3.0;
/// What is within this range of a body that has moved is awake anyway, in tiles.
const AWAKE_RANGE: f32 = 1.4;

pub(super) fn follow_up(graph: &mut Graph, run: &mut Run) -> GameResult {
    let mut solids = Solids {
        steps: run.dashes().this_tick.clone(),
        ..Solids::default()
    };
    solids.add_movable(graph, run);
    solids.add_static(graph);

    let level = ReLevel::of(graph)?;
    let (hero, graveyard) = (level.hero(), level.graveyard());
    let (mut corpses, mut own) = (Vec::new(), None);
    for swept in sweep(&solids.pieces) {
        let body = solids.bodies[swept.piece];
        if let Some(velocity) = swept.velocity {
            let offset = place_of(&graph[body]) - solids.pieces[swept.piece].area.centre;
            let depth = graph[body].global_position().z;
            graph.set_global_position(body, (swept.way.end() + offset).push(depth));
            body_mut(graph, body)?.set_lin_vel(velocity);
        }
        if body == hero {
            own = Some(swept);
        } else if graph[body].parent() == graveyard {
            corpses.push((body, swept));
        }
    }
    Graveyard::lose(graph, run, graveyard, &corpses, &solids.steps)?;
    match own {
        Some(swept) if !run.is_over() => follow_hero(graph, run, hero, &swept, &solids.steps),
        _ => Ok(()),
    }
}

/// A hero that is lost lasts one more tick if it has touched something first.
fn follow_hero(
    graph: &mut Graph,
    run: &mut Run,
    hero: Handle<Node>,
    swept: &Swept,
    steps: &Steps,
) -> GameResult {
    if !scripts::of::<SquareHero>(graph, hero)?.passage.is_lost {
        let passage = Passage::of(graph, run, hero, swept, steps);
        scripts::of_mut::<SquareHero>(graph, hero)?.passage = passage;
    }
    let passage = &scripts::of::<SquareHero>(graph, hero)?.passage;
    if passage.is_lost && passage.met.is_empty() {
        run.report(GameEvent::Destroyed);
    }
    Ok(())
}

#[derive(Default)]
struct Solids {
    pieces: Vec<Piece>,
    /// The body of each piece.
    bodies: Vec<Handle<Node>>,
    steps: Steps,
}

impl Solids {
    /// This also shows each body where the physics put it, which the engine does a tick later.
    fn add_movable(&mut self, graph: &mut Graph, run: &Run) {
        let movable: Vec<_> = (Whole::of(graph).restless())
            .filter_map(|(handle, node)| Some((handle, node.cast::<RigidBody>()?)))
            .filter(|(_, body)| body.body_type() != RigidBodyType::Static)
            .map(|(handle, body)| (handle, body.is_sleeping(), pose_of(body)))
            .collect();
        for &(body, ..) in movable.iter().filter(|(_, is_sleeping, _)| !is_sleeping) {
            graph.update_hierarchical_data_for_descendants(body);
        }
        for (handle, _, (from, side)) in movable {
            let Some(body) = graph[handle].cast::<RigidBody>() else {
                continue;
            };
            let is_dynamic = body.body_type() == RigidBodyType::Dynamic;
            let (to, new_side) = pose_of(body);
            // On the first tick, a platform with a Phase is put where it starts.
            let step = match run.tick() {
                0 if !is_dynamic => Vec2::zeros(),
                _ => to - from,
            };
            let turn = match side == new_side {
                true => 0.0,
                false => UnitComplex::rotation_between(&side, &new_side).angle(),
            };
            if step != Vec2::zeros() {
                self.steps.note(handle, step);
            }
            let give = match (is_dynamic, body.is_translation_locked()) {
                (true, false) => Give::Loose,
                (true, true) => Give::Hinged,
                (false, _) => Give::Unyielding,
            };
            for collider in colliders(graph, handle) {
                // A loose body goes by its first solid collider.
                if self.add(body, collider, give, step, turn) && give == Give::Loose {
                    break;
                }
            }
        }
    }

    /// Leaves out those that no loose body can have got to.
    fn add_static(&mut self, graph: &mut Graph) {
        let swings = self.pieces.iter().map(Piece::swing).fold(0.0, f32::max);
        let range = STEPS_IN_RANGE * (self.steps.longest_without(Handle::NONE) + swings);
        let (mut low, mut high) = (Vec2::repeat(f32::MAX), Vec2::repeat(f32::MIN));
        for Piece { area, .. } in self.pieces.iter().filter(|it| it.give == Give::Loose) {
            low = low.inf(&area.centre.add_scalar(-range - area.reach));
            high = high.sup(&area.centre.add_scalar(range + area.reach));
            if range > AWAKE_RANGE {
                sim::wake_within(graph, Bounds::around(area.centre, range + area.reach));
            }
        }
        let is_out_of_range = |collider: &Collider| {
            let ColliderShape::Cuboid(cuboid) = collider.shape() else {
                return false;
            };
            let reach = cuboid.half_extents.x + cuboid.half_extents.y;
            let place = collider.global_position();
            (place.x + reach < low.x || place.x - reach > high.x)
                || (place.y + reach < low.y || place.y - reach > high.y)
        };
        let graph = &*graph;
        for collider in (Whole::of(graph).awake()).filter_map(|(_, it)| it.cast::<Collider>()) {
            if !collider.is_sensor()
                && !is_out_of_range(collider)
                && let Ok(body) = graph.try_get_of_type::<RigidBody>(collider.parent())
                && body.body_type() == RigidBodyType::Static
            {
                let step = self.steps.of(graph, body.handle()).unwrap_or_default();
                self.add(body, collider, Give::Unyielding, step, 0.0);
            }
        }
    }

    /// Gives whether the collider is solid.
    fn add(
        &mut self,
        body: &RigidBody,
        collider: &Collider,
        give: Give,
        step: Vec2,
        turn: f32,
    ) -> bool {
        let Some(mut area) = Area::of_solid(collider) else {
            return false;
        };
        // The physics ignores the body's scale.
        let ((pivot, side), offset) = (pose_of(body), collider.local_transform().position());
        area.centre = pivot + side * offset.x + Vec2::new(-side.y, side.x) * offset.y;
        self.bodies.push(body.handle());
        self.pieces.push(Piece {
            give,
            area,
            step,
            turn,
            pivot,
            velocity: body.lin_vel(),
            groups: [collider.collision_groups(), collider.solver_groups()],
        });
        true
    }
}

/// Its place, and where its X axis points.
fn pose_of(body: &RigidBody) -> (Vec2, Vec2) {
    let side = body.side_vector().xy().try_normalize(0.0);
    (body.global_position().xy(), side.unwrap_or(Vec2::x()))
}
