//! One run of the real level from its start, and how far it got.

use super::Kind;
use crate::bot::{Patience, terrain_of_run};
use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use game::assets::FileProblem;
use game::dungeon::{DungeonLevel, Progress};
use game::scripts::{self, Goal};
use game::sim::{Level, Run, Terrain};
use game::space::{Vec2, place_of};
use game::turtle::TurtleLevel;
use rules::course::Course;
use rules::input::{Button, Input};
use rules::playtest::{Place, Trail};
use rules::proof::SURVIVAL_SECONDS;
use rules::replay::{Author, Record, MAX_TICKS, Tape};
use rules::run::{Outcome, RunResult, Setup};
use rules::tick::TICKS_PER_SECOND;

const SURVIVAL_TICKS: u32 = SURVIVAL_SECONDS * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
enum Moment {
    At(Place),
    Death(Place),
    Restart,
}

pub struct Attempt {
    pub setup: Setup,
    pub inputs: Tape,
    pub result: RunResult,
    /// Only a clear has one.
    pub record: Option<Box<Record>>,
    pub is_clear: bool,
    /// The hero was hit for good, though the run may not have ended yet.
    pub is_dead: bool,
    /// The best share of the way to the goal, from 0 to 1.
    pub share: f32,
    /// Up to the clear, or else up to the moment that got furthest.
    moments: Vec<Moment>,
}

impl Attempt {
    /// Plays until the level is cleared, the hero is dead for good, `choose` has no more inputs or
    /// the time is up.
    pub fn play(
        headless: &mut Headless,
        level: &Level,
        setup: Setup,
        patience: &mut Patience,
        mut choose: impl FnMut(&Graph, &mut Patience) -> Option<Input>,
    ) -> Result<Self, FileProblem> {
        let mut run = headless.start(level, setup.clone())?;
        let gauge = Gauge::of(Kind::of(level), run.graph());
        let mut place = focus(run.graph());
        let (mut inputs, mut moments) = (Tape::default(), vec![Moment::At(place.into())]);
        let (mut deaths, mut rooms, mut best) = (0, 1, (f32::MIN, 1));
        let (mut is_clear, mut is_dead) = (false, false);
        for tick in 1..=MAX_TICKS {
            if is_clear || is_dead || !patience.lasts() {
                break;
            }
            let Some(input) = choose(run.graph(), patience) else {
                break;
            };
            run.step(input)?;
            inputs.push(input);

            let graph = run.graph();
            let standing = run
                .mode()
                .standing(graph)
                .map_err(|error| run.blame(error))?;
            is_dead = standing.outcome == Some(Outcome::Died)
                || TurtleLevel::of(graph).is_ok_and(|level| level.swim().is_hit());
            is_clear = match gauge {
                Gauge::Time => !is_dead && tick >= SURVIVAL_TICKS,
                Gauge::Rooms | Gauge::Rounds(_) | Gauge::Way { .. } => {
                    standing.outcome == Some(Outcome::Cleared)
                }
            };
            let entered = DungeonLevel::of(graph).map_or(1, DungeonLevel::rooms_entered);
            let is_new_room = std::mem::replace(&mut rooms, entered) < entered;
            if std::mem::replace(&mut deaths, standing.deaths) < standing.deaths || is_dead {
                moments.push(Moment::Death(place.into()));
            } else if input.holds(Button::Restart) || is_new_room {
                moments.push(Moment::Restart);
            }
            place = focus(graph);
            if !is_dead {
                moments.push(Moment::At(place.into()));
            }
            let share = gauge.share(graph, place, tick);
            if share > best.0 || is_clear {
                best = (share, moments.len());
                patience.reach(share);
            }
        }
        moments.truncate(best.1);
        let replay = is_clear.then(|| run.replay(level, Tape::default(), Author::Bot));
        Ok(Self {
            setup,
            inputs,
            record: replay.transpose()?.and_then(|replay| replay.record),
            result: run.result()?,
            is_clear,
            is_dead,
            share: best.0,
            moments,
        })
    }

    pub fn trail(&self) -> Trail {
        let mut trail = Trail::default();
        for &moment in &self.moments {
            match moment {
                Moment::At(place) => trail.pass(place),
                Moment::Death(place) => trail.die(place),
                Moment::Restart => trail.lift(),
            }
        }
        trail
    }
}

fn focus(graph: &Graph) -> Vec2 {
    Run::of(graph).map_or(Vec2::zeros(), Run::focus)
}

/// Measures how far along a run is.
enum Gauge {
    Time,
    Rooms,
    /// Out of so many.
    Rounds(usize),
    Way {
        around_walls: Option<(Terrain, Course)>,
        start: Vec2,
        goal: Vec2,
    },
}

impl Gauge {
    fn of(kind: Kind, graph: &Graph) -> Self {
        match kind {
            Kind::Endless => return Self::Time,
            Kind::Dungeon => return Self::Rooms,
            Kind::Words => {
                let library = game::words::library(graph);
                return Self::Rounds(library.map_or(0, |it| it.tuning.targets.len()));
            }
            Kind::Gauntlet | Kind::Re => {}
        }
        let start = focus(graph);
        let goals: Vec<_> = scripts::all::<Goal>(graph)
            .map(|(goal, _)| place_of(&graph[goal]))
            .collect();
        let around_walls = terrain_of_run(graph).and_then(|terrain| {
            let cells: Vec<_> = goals.iter().map(|&goal| terrain.to_grid(goal)).collect();
            let course = Course::new(&terrain.walls, terrain.to_grid(start), &cells);
            course.length().map(|_| (terrain, course))
        });
        Self::Way {
            around_walls,
            start,
            goal: goals.first().copied().unwrap_or(start),
        }
    }

    fn share(&self, graph: &Graph, place: Vec2, tick: u32) -> f32 {
        match self {
            Self::Rooms => Progress::of(graph).map_or(0.0, |progress| {
                progress.visited.len() as f32 / (progress.plan.rooms.len() + 1) as f32
            }),
            Self::Rounds(rounds) => game::words::game(graph).map_or(0.0, |game| {
                game.table.round().number as f32 / (rounds + 1) as f32
            }),
            Self::Time => tick as f32 / SURVIVAL_TICKS as f32,
            Self::Way {
                around_walls: Some((terrain, course)),
                ..
            } => course.distance_at(terrain.to_grid(place)).fraction(),
            Self::Way { start, goal, .. } => {
                1.0 - (goal - place).norm() / (goal - start).norm().max(1.0)
            }
        }
    }
}
