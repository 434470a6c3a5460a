//! The fine model: a copy of the physics around the hero, in which a move is rehearsed with all its
//! tumbling. The engine cannot snapshot its own physics, but this one can be cloned.

use super::chart::{Chart, Touch, touch_of};
use super::legs::{Legs, approach};
use super::moves::{Move, Pilot, Sense};
use super::world::World;
use fyrox::scene::dim2::{collider::Collider as SceneCollider, rigidbody::RigidBody as SceneBody};
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType as SceneBodyType};
use rapier2d::prelude::*;
use re::way::{Way, is_on_the_same_side};
use re::{ReLevel, SquareHero};
use rules::tick::TICK_SECONDS;
use sim::declared::{Beat, Role, Route, Stage, above, has_role};
use sim::scripts;
use sim::space::{Vec2, place_of};
use sim::{Area, Bounds, Run, Terrain, Whole};
use std::ops::RangeInclusive;

/// As in the hero's script.
const GROUND_NORMAL: f32 = 0.6;
const GROUND_DEPTH: f32 = 0.2;
const TOUCHING: f32 = 0.02;

/// A collider counts by the ball around it, which reaches this far past a small thing's box, in tiles.
const ROUNDING: f32 = 2.0;

/// A place to stop must stay safe for this many ticks.
const PAUSE_TICKS: u32 = 15;

pub struct Ending {
    /// `None` if the hero stands.
    pub touch: Option<Touch>,
    pub hero: Sense,
    /// The furthest that any corpse was shifted, in tiles.
    pub upset: f32,
}

struct Trigger {
    area: Area,
    touch: Touch,
    patrol: Option<Route>,
    pulse: Option<Beat>,
}

pub struct Twin<'a> {
    chart: &'a Chart,
    script: &'a SquareHero,
    run: &'a Run,
    parameters: IntegrationParameters,
    pipeline: PhysicsPipeline,
    world: World,
    hero: RigidBodyHandle,
    platforms: Vec<(RigidBodyHandle, Vec2, Route)>,
    triggers: Vec<Trigger>,
}

impl<'a> Twin<'a> {
    /// Copies whatever can come between two world X.
    pub fn of(graph: &'a Graph, chart: &'a Chart, span: RangeInclusive<f32>) -> Option<Self> {
        let hero = ReLevel::of(graph).ok()?.hero();
        let real = &*graph.physics2d.integration_parameters;
        let mut twin = Self {
            chart,
            script: scripts::of(graph, hero).ok()?,
            run: Run::of(graph).ok()?,
            parameters: IntegrationParameters {
                dt: 0.0,
                normalized_allowed_linear_error: real.allowed_linear_error,
                normalized_prediction_distance: real.prediction_distance,
                normalized_max_corrective_velocity: real.normalized_max_corrective_velocity,
                num_solver_iterations: real.num_solver_iterations,
                num_internal_pgs_iterations: real.num_internal_pgs_iterations,
                num_internal_stabilization_iterations: real.num_internal_stabilization_iterations,
                ..IntegrationParameters::default()
            },
            pipeline: PhysicsPipeline::new(),
            world: World::default(),
            hero: RigidBodyHandle::invalid(),
            platforms: Vec::new(),
            triggers: Vec::new(),
        };
        let near = Whole::of(graph).awake_or_within(Bounds {
            min: Vec2::new(*span.start() - ROUNDING, f32::MIN),
            max: Vec2::new(*span.end() + ROUNDING, f32::MAX),
        });
        for &(handle, node) in &near {
            if let Some(body) = node
                .cast::<SceneBody>()
                .filter(|_| node.is_globally_enabled())
            {
                // Walls that are asleep are not among their body's children.
                let walls = near
                    .iter()
                    .map(|it| it.1)
                    .filter(|it| it.parent() == handle);
                let children = match node.name() == Terrain::BODY {
                    true => Vec::from_iter(walls),
                    false => Vec::from_iter(Whole::of(graph).children(handle)),
                };
                let copy = twin.copy(graph, node, body, &children, &span);
                if handle == hero {
                    twin.hero = copy?;
                }
            }
        }
        twin.world.bodies.get(twin.hero)?;
        // A step of no time finds the contacts.
        let mut world = std::mem::take(&mut twin.world);
        twin.step(&mut world);
        (twin.world, twin.parameters.dt) = (world, TICK_SECONDS);
        Some(twin)
    }

    fn copy(
        &mut self,
        graph: &'a Graph,
        node: &Node,
        body: &SceneBody,
        children: &[&Node],
        span: &RangeInclusive<f32>,
    ) -> Option<RigidBodyHandle> {
        let patrol = above(graph, node.handle(), |it| it.route());
        let pose = Pose::new(
            place_of(node).into(),
            body.side_vector().y.atan2(body.side_vector().x),
        );
        let mut copy = None;
        for &child in children {
            let (Some(collider), Some(area)) = (child.cast::<SceneCollider>(), Area::of(child))
            else {
                continue;
            };
            let reach = area.reach + patrol.map_or(0.0, |patrol| patrol.way.x.abs());
            let pulse = above(graph, child.handle(), |it| it.beat())
                .filter(|pulse| pulse.hit_area == child.handle());
            if area.centre.x + reach < *span.start()
                || area.centre.x - reach > *span.end()
                || !(collider.is_enabled() || pulse.is_some())
            {
                continue;
            }
            if collider.is_sensor() {
                let touch = match has_role(node, |role| role == Role::Goal) {
                    true => Some(Touch::Goal),
                    false => touch_of(node),
                };
                self.triggers.extend(touch.map(|touch| Trigger {
                    area,
                    touch,
                    patrol,
                    pulse,
                }));
                continue;
            }
            let parent = *copy.get_or_insert_with(|| {
                self.world.bodies.insert(body_like(body, patrol).pose(pose))
            });
            let built = ColliderBuilder::new(SharedShape(area.shape().clone_dyn().into()))
                .position(pose.inv_mul(&area.pose_at(area.centre).into()))
                .user_data(self.world.remember(area))
                .density(collider.density().unwrap_or(1.0))
                .friction(collider.friction())
                .friction_combine_rule(collider.friction_combine_rule().into())
                .restitution(collider.restitution())
                .restitution_combine_rule(collider.restitution_combine_rule().into());
            self.world
                .colliders
                .insert_with_parent(built, parent, &mut self.world.bodies);
        }
        if let (Some(copy), Some(patrol)) = (copy, patrol) {
            let start = place_of(node) - patrol.offset_after(self.last_tick());
            self.platforms.push((copy, start, patrol));
        }
        copy
    }

    fn last_tick(&self) -> u32 {
        self.run.tick().saturating_sub(1)
    }

    /// Whether waiting can change how a move turns out.
    pub fn has_a_beat(&self) -> bool {
        !self.platforms.is_empty()
            || self
                .triggers
                .iter()
                .any(|trigger| trigger.patrol.is_some() || trigger.pulse.is_some())
    }

    pub fn rehearse(&mut self, action: Move) -> Option<Ending> {
        let (mut world, gait) = (self.world.clone(), self.chart.gait);
        let (mut pilot, mut legs) = (Pilot::new(action, &gait), Legs::STANDING);
        let (mut tick, mut passed) = (self.run.tick(), None);
        let touch = loop {
            let hero = self.sense(&world, &legs);
            if let Some(touch) = passed.or_else(|| self.touch(&world, tick)) {
                break Some(touch);
            }
            let Some(keys) = pilot.keys(&hero) else {
                if !hero.stands() {
                    return None;
                }
                break (tick..tick + PAUSE_TICKS).find_map(|later| self.touch(&world, later));
            };
            let (ground, touches_any) = self.contacts(&world);
            let carried = legs.feel(ground.is_some()).then_some(ground).flatten();
            let body = &mut world.bodies[self.hero];
            let base = carried.unwrap_or(0.0);
            let velocity = Vector::new(
                base + self.script.run_speed(body.linvel().x - base, -keys.steer),
                legs.jump(&gait, keys.jump, body.linvel().y),
            );
            body.set_linvel(velocity, true);
            if keys.steer != 0.0 && (carried.is_some() || !touches_any) {
                let (tumble, torque) = (*self.script.tumble, *self.script.torque);
                body.set_angvel(
                    approach(body.angvel(), keys.steer * tumble, torque * TICK_SECONDS),
                    true,
                );
            }
            for &(platform, start, patrol) in &self.platforms {
                world.bodies[platform]
                    .set_next_kinematic_translation((start + patrol.offset_after(tick)).into());
            }
            let before = world.poses();
            self.step(&mut world);
            passed = world.sweep(&before, self.hero).and_then(|hero| {
                let crush = hero.is_crushed.then_some(Touch::Shred);
                self.passed(&hero.way, tick).or(crush)
            });
            tick += 1;
        };
        let shifts = world
            .bodies
            .iter()
            .filter(|&(handle, body)| handle != self.hero && body.is_dynamic());
        let upset = shifts
            .map(|(handle, body)| {
                (body.translation() - self.world.bodies[handle].translation()).length()
            })
            .fold(0.0, f32::max);
        Some(Ending {
            touch,
            hero: self.sense(&world, &legs),
            upset,
        })
    }

    fn step(&mut self, world: &mut World) {
        self.pipeline.step(
            Vector::new(0.0, -self.chart.gait.gravity),
            &self.parameters,
            &mut world.islands,
            &mut world.broad_phase,
            &mut world.narrow_phase,
            &mut world.bodies,
            &mut world.colliders,
            &mut ImpulseJointSet::new(),
            &mut MultibodyJointSet::new(),
            &mut CCDSolver::new(),
            &(),
            &(),
        );
    }

    fn sense(&self, world: &World, legs: &Legs) -> Sense {
        let body = &world.bodies[self.hero];
        let [x, y] = self.chart.terrain.to_grid(body.translation().into());
        Sense {
            x,
            y,
            speed_x: -body.linvel().x,
            speed_y: body.linvel().y,
            spin: body.angvel(),
            is_grounded: legs.is_grounded(),
        }
    }

    /// The sideways speed of any ground that the hero touches, and whether it touches anything.
    fn contacts(&self, world: &World) -> (Option<f32>, bool) {
        let hero = &world.bodies[self.hero];
        let pairs = hero
            .colliders()
            .iter()
            .flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
        let manifolds = pairs
            .filter(|pair| pair.has_any_active_contact())
            .flat_map(|pair| &pair.manifolds);
        let (mut ground, mut touches_any) = (None, false);
        for manifold in
            manifolds.filter(|manifold| manifold.points.iter().any(|point| point.dist < TOUCHING))
        {
            touches_any = true;
            let is_first = manifold.data.rigid_body1 == Some(self.hero);
            let (other, normal) = if is_first {
                (manifold.data.rigid_body2, -manifold.data.normal)
            } else {
                (manifold.data.rigid_body1, manifold.data.normal)
            };
            let is_underfoot = manifold.points.iter().any(|point| {
                let own = if is_first {
                    point.local_p1
                } else {
                    point.local_p2
                };
                -hero.rotation().transform_vector(own).y >= GROUND_DEPTH
            });
            if normal.y >= GROUND_NORMAL && is_underfoot {
                ground = ground.or(other.map(|other| world.bodies[other].linvel().x));
            }
        }
        (ground, touches_any)
    }

    /// A trigger's area once tick number `tick` has run, if it is armed then.
    fn area_after(&self, trigger: &Trigger, tick: u32) -> Option<Area> {
        let mut area = trigger.area.clone();
        if let Some(patrol) = trigger.patrol {
            area.centre += patrol.offset_after(tick) - patrol.offset_after(self.last_tick());
        }
        let is_armed = |pulse: Beat| pulse.stage_after(tick) == Stage::Armed;
        trigger.pulse.is_none_or(is_armed).then_some(area)
    }

    fn can_touch(&self, hero: &Area, sensor: &Area) -> bool {
        let is_wall_at = |place| self.chart.terrain.is_wall_at(place);
        is_on_the_same_side(hero, sensor, self.run.bounds(), is_wall_at)
    }

    /// What the hero has set off first on its way through `tick`.
    fn passed(&self, way: &Way, tick: u32) -> Option<Touch> {
        let met = self.triggers.iter().filter_map(|trigger| {
            let step = trigger.patrol.map_or(Vec2::zeros(), |it| it.step_on(tick));
            let area = way
                .is_fast(step.norm())
                .then(|| self.area_after(trigger, tick))??;
            let time = way.first_touch(&area, step, |a, b| self.can_touch(a, b))?;
            Some((time, trigger.touch))
        });
        let first = met.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        first.map(|(_, touch)| touch)
    }

    /// What the hero sets off as `tick` begins.
    fn touch(&self, world: &World, tick: u32) -> Option<Touch> {
        let hero = world.area_of(*world.bodies[self.hero].colliders().first()?);
        let met = self.triggers.iter().filter(|trigger| {
            let area = self.area_after(trigger, tick.saturating_sub(1));
            area.is_some_and(|it| hero.would_touch(hero.centre, &it) && self.can_touch(&hero, &it))
        });
        let abyss = ReLevel::is_in_the_abyss(self.run, hero.centre).then_some(Touch::Shred);
        met.map(|trigger| trigger.touch).max().max(abyss)
    }
}

/// Gates and seesaws are held as they are now.
fn body_like(body: &SceneBody, patrol: Option<Route>) -> RigidBodyBuilder {
    if patrol.is_some() {
        RigidBodyBuilder::kinematic_position_based()
    } else if body.body_type() != SceneBodyType::Dynamic || body.is_translation_locked() {
        RigidBodyBuilder::fixed()
    } else {
        RigidBodyBuilder::dynamic()
            .linvel(body.lin_vel().into())
            .angvel(body.ang_vel())
            .additional_mass(body.mass())
            .linear_damping(body.lin_damping())
            .angular_damping(body.ang_damping())
            .gravity_scale(body.gravity_scale())
            .can_sleep(body.is_can_sleep())
    }
}
