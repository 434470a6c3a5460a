//! How far along a run is.

use crate::bot::terrain_of_run;
use fyrox::scene::graph::Graph;
use rules::course::Course;
use rules::proof::SURVIVAL_SECONDS;
use rules::tick::TICKS_PER_SECOND;
use sim::declared::{Role, with_role};
use sim::space::{Vec2, place_of};
use sim::{Run, Terrain};

/// An endless level is cleared by lasting this long.
pub(super) const SURVIVAL_TICKS: u32 = SURVIVAL_SECONDS * TICKS_PER_SECOND;

/// What to read off a mode's run after each tick, as in `Gauge { is_doomed, ..Gauge::USUAL }`.
#[derive(Clone, Copy)]
pub struct Gauge {
    /// How much is done, from 0 to 1. With `None` it is the way to the goal, or the time survived if
    /// there is none.
    pub share: Option<fn(&Graph) -> f32>,
    /// Whether the hero has been hit for good, though the run has not ended yet.
    pub is_doomed: fn(&Graph) -> bool,
    /// How many places the hero has been put in, from 1. The trail breaks off when it rises.
    pub places_entered: fn(&Graph) -> u32,
}

impl Gauge {
    pub const USUAL: Self = Self {
        share: None,
        is_doomed: |_| false,
        places_entered: |_| 1,
    };
}

pub(super) fn focus(graph: &Graph) -> Vec2 {
    Run::of(graph).map_or(Vec2::zeros(), Run::focus)
}

/// A gauge's share, set up for one run.
pub(super) enum Scale {
    Own(fn(&Graph) -> f32),
    Time,
    AroundWalls(Box<(Terrain, Course)>),
    Straight { start: Vec2, goal: Vec2 },
}

impl Scale {
    pub fn of(gauge: Gauge, is_endless: bool, graph: &Graph) -> Self {
        if let Some(share) = gauge.share {
            return Self::Own(share);
        }
        let goals: Vec<_> = with_role(graph, Role::Goal)
            .map(|goal| place_of(&graph[goal]))
            .collect();
        let Some(&goal) = goals.first().filter(|_| !is_endless) else {
            return Self::Time;
        };
        let start = focus(graph);
        let around_walls = terrain_of_run(graph).and_then(|terrain| {
            let cells: Vec<_> = goals.iter().map(|&goal| terrain.to_grid(goal)).collect();
            let course = Course::new(&terrain.walls, terrain.to_grid(start), &cells);
            course.length().map(|_| Box::new((terrain, course)))
        });
        around_walls.map_or(Self::Straight { start, goal }, Self::AroundWalls)
    }

    pub fn share(&self, graph: &Graph, place: Vec2, tick: u32) -> f32 {
        match self {
            Self::Own(share) => share(graph),
            Self::Time => tick as f32 / SURVIVAL_TICKS as f32,
            Self::AroundWalls(way) => {
                let (terrain, course) = &**way;
                course.distance_at(terrain.to_grid(place)).fraction()
            }
            Self::Straight { start, goal } => {
                1.0 - (goal - place).norm() / (goal - start).norm().max(1.0)
            }
        }
    }
}
