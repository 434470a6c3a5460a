//! Trying a move in the bot's head: an upright box among the level's real colliders, which stand
//! still, and its hazards, which move as they will.

use fyrox::core::algebra::Isometry2;
use fyrox::core::pool::Handle;
use fyrox::scene::dim2::physics::QueryFilter;
use fyrox::scene::{graph::Graph, node::Node};
use rapier2d::geometry::Cuboid;
use re::{ReLevel, SquareHero};
use rules::tick::TICK_SECONDS;
use sim::declared::{Route, all_with, harm_of, of_node};
use sim::scripts;
use sim::space::Vec2;
use sim::{Area, Bounds, Run, Whole, hit_areas, is_solid, only_solids};

/// The model box is a little smaller than the hero, so that it never starts inside anything.
const BOX_SHARE: f32 = 0.66;
const SKIN: f32 = 0.005;
/// How far from a hazard the hero's centre stays, as a share of its reach to a corner.
const ELECTRIC_BERTH: f32 = 0.97;
const SAW_BERTH: f32 = 1.35;
/// No move takes longer.
const MOST_TICKS: u32 = 110;
/// Hazards further away than this, in tiles, cannot matter to one move.
const SIGHT: f32 = 9.0;
/// A place to stop must stay safe for this many ticks.
const PAUSE_TICKS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The world X to stop at.
    pub target: f32,
    pub jumps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Rests(Vec2),
    Zapped(Vec2),
    /// A saw, or no end in sight.
    Lost,
}

struct Danger {
    area: Area,
    is_saw: bool,
    patrol: Option<Route>,
}

pub struct Rehearsal<'a> {
    graph: &'a Graph,
    hero: &'a SquareHero,
    collider: Handle<Node>,
    reach: f32,
    tick: u32,
    dangers: Vec<Danger>,
    pub place: Vec2,
    pub velocity: Vec2,
}

/// Which way to push, in world X, to come to a stop at `target`.
pub fn steer(hero: &SquareHero, x: f32, speed: f32, target: f32) -> f32 {
    const NEAR_ENOUGH: f32 = 0.08;
    let way = target - (x + speed * speed.abs() / (2.0 * *hero.acceleration));
    let is_arriving = way * (target - x) < 0.0;
    if way.abs() < NEAR_ENOUGH || is_arriving {
        0.0
    } else {
        way.signum()
    }
}

impl<'a> Rehearsal<'a> {
    pub fn new(graph: &'a Graph, hero: Handle<Node>, velocity: Vec2, tick: u32) -> Option<Self> {
        let (collider, body) = graph[hero]
            .children()
            .iter()
            .find_map(|&child| Some((child, Area::of(&graph[child])?)))?;
        let mut dangers = Vec::new();
        let near = Whole::of(graph).awake_or_within(Bounds::around(body.centre, SIGHT));
        let enabled = near.into_iter().filter(|(_, it)| it.is_globally_enabled());
        for (node, hazard, harm) in enabled.filter_map(|(node, it)| Some((node, it, harm_of(it)?)))
        {
            let patrol = of_node(hazard, |it| it.route());
            let sight = SIGHT + patrol.map_or(0.0, |patrol| patrol.way.norm());
            if (hazard.global_position().xy() - body.centre).norm() < sight {
                dangers.extend(hit_areas(graph, node).map(|area| Danger {
                    area,
                    is_saw: harm.destroys_bodies,
                    patrol,
                }));
            }
        }
        Some(Self {
            graph,
            hero: scripts::of(graph, hero).ok()?,
            collider,
            reach: body.reach,
            tick,
            dangers,
            place: body.centre,
            velocity,
        })
    }

    /// How far a running jump goes over level ground, in tiles.
    pub fn full_jump(&self) -> f32 {
        (*self.hero.speed * 2.0 * self.hero.jump_speed(self.graph)
            / self.graph.physics2d.gravity.norm())
        .min(SIGHT)
    }

    /// Whether every moving platform nearby stands still for the next `ticks`.
    pub fn platforms_wait(&self, ticks: u32) -> bool {
        all_with(self.graph, |it| it.route()).all(|(node, patrol)| {
            let is_near = (self.graph[node].global_position().xy() - self.place).norm() < SIGHT;
            !(is_near && is_solid(self.graph, node))
                || (0..=ticks).all(|later| {
                    patrol.offset_after(self.tick + later) == patrol.offset_after(self.tick)
                })
        })
    }

    pub fn try_move(&self, attempt: Move) -> End {
        let (mut place, mut velocity) = (self.place, self.velocity);
        velocity.y = if attempt.jumps {
            self.hero.jump_speed(self.graph)
        } else {
            velocity.y.min(0.0)
        };
        for tick in 0..MOST_TICKS {
            velocity.x = self.hero.run_speed(
                velocity.x,
                steer(self.hero, place.x, velocity.x, attempt.target),
            );
            // Half of the tick's pull before the move and half after gives the true arc.
            let half_pull = *self.graph.physics2d.gravity * TICK_SECONDS / 2.0;
            velocity += half_pull;
            let is_grounded = self.slide(&mut place, &mut velocity);
            velocity += half_pull;
            if let Some(end) = self.danger_at(place, tick) {
                return end;
            }
            if is_grounded && tick > 2 && velocity.x.abs() < 0.5 {
                let stays_safe = (tick..tick + PAUSE_TICKS)
                    .step_by(4)
                    .all(|later| self.danger_at(place, later).is_none());
                return if stays_safe && self.is_well_supported(place) {
                    End::Rests(place)
                } else {
                    End::Lost
                };
            }
        }
        End::Lost
    }

    /// Moves for one tick, and says whether that ended on the ground.
    fn slide(&self, place: &mut Vec2, velocity: &mut Vec2) -> bool {
        let (mut step, mut is_grounded) = (*velocity * TICK_SECONDS, false);
        for _ in 0..3 {
            let Some((share, normal)) = self.bump(*place, step, self.reach * BOX_SHARE) else {
                *place += step;
                break;
            };
            *place += step * share + normal * SKIN;
            step *= 1.0 - share;
            step -= normal * step.dot(&normal).min(0.0);
            *velocity -= normal * velocity.dot(&normal).min(0.0);
            is_grounded |= normal.y > 0.6;
        }
        is_grounded
    }

    /// A box that merely catches an edge with its corner would tumble off.
    fn is_well_supported(&self, place: Vec2) -> bool {
        [-0.3, 0.3].into_iter().all(|side| {
            self.bump(
                place + Vec2::x() * side * self.reach,
                -Vec2::y() * self.reach * 1.2,
                0.02,
            )
            .is_some()
        })
    }

    fn bump(&self, from: Vec2, step: Vec2, half_size: f32) -> Option<(f32, Vec2)> {
        let filter = QueryFilter {
            exclude_collider: Some(self.collider),
            ..only_solids()
        };
        let (shape, pose) = (
            Cuboid::new(Vec2::repeat(half_size).into()),
            Isometry2::translation(from.x, from.y),
        );
        let (_, hit) = self
            .graph
            .physics2d
            .cast_shape(self.graph, &shape, &pose, &step, 1.0, false, filter)?;
        Some((hit.toi, hit.normal1.into_inner())).filter(|(_, normal)| normal.x.is_finite())
    }

    fn danger_at(&self, place: Vec2, ticks_ahead: u32) -> Option<End> {
        if Run::of(self.graph).is_ok_and(|run| ReLevel::is_in_the_abyss(run, place)) {
            return Some(End::Lost);
        }
        let met = self.dangers.iter().filter(|danger| {
            let moved = danger.patrol.as_ref().map_or(Vec2::zeros(), |patrol| {
                patrol.offset_after(self.tick + ticks_ahead) - patrol.offset_after(self.tick)
            });
            let berth = self.reach
                * if danger.is_saw {
                    SAW_BERTH
                } else {
                    ELECTRIC_BERTH
                };
            (place - moved - danger.area.centre).norm() < danger.area.reach + berth
                && danger.area.distance_to(place - moved) < berth
        });
        met.map(|danger| danger.is_saw).max().map(|is_saw| {
            if is_saw {
                End::Lost
            } else {
                End::Zapped(place)
            }
        })
    }
}
