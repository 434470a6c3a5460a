//! Searches of one level, and the real runs that bear them out.

use super::compass::Compass;
use super::crew::Crew;
use super::follow::{Ending, Intent, Plan, follow};
use super::gestures::{Controls, Span};
use super::habits::Habits;
use super::landmarks::Landmarks;
use super::quest::{Quest, Target};
use super::sandbox::{Cast, Makings, SETTLING_TICKS};
use super::scout::{Scout, Snapshot};
use super::search::Search;
use super::situation::Sight;
use super::track::{self, Sample, Track, extend};
use crate::bot::{Patience, terrain_of_run};
use rules::input::Input;
use rules::replay::Tape;
use rules::run::Setup;
use rules::seed::{Seed, Stream};
use sim::declared::{Role, with_role};
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of};
use sim::{Level, Terrain};
use std::sync::Arc;

/// More would mostly try the same things at once.
const MOST_LANES: usize = 8;
/// How often it tries to make a real run go one way.
const TRIES_TO_FOLLOW: u32 = 2;

/// A real run from the level's start.
#[derive(Clone, Debug)]
pub struct Way {
    pub inputs: Tape,
    /// How it ends.
    pub sight: Sight,
}

/// How a search for something ended.
#[derive(Clone, Debug)]
pub enum Quarry {
    Found(Target, Way),
    Stuck,
    /// The time or the ticks that it was given are up.
    NotYet,
}

pub struct Expedition<'a> {
    level: &'a Level,
    setup: Setup,
    cast: Arc<Cast>,
    habits: Arc<Habits>,
    crew: Crew,
    terrain: Option<Arc<Terrain>>,
    goals: Vec<Vec2>,
    chance: Stream,
}

impl<'a> Expedition<'a> {
    /// The level's files must have been loaded, as they are once it has been played.
    pub fn new(
        level: &'a Level,
        setup: Setup,
        controls: Controls,
        patience: &mut Patience,
    ) -> Result<Self, FileProblem> {
        let cast = Arc::new(Cast::of(level.start(setup.clone())?));
        let mut sandbox = Makings::of(level, &setup, &cast)?.build()?;
        let graph = sandbox.graph();
        let terrain = terrain_of_run(graph).map(Arc::new);
        let goals = with_role(graph, Role::Goal).map(|goal| place_of(&graph[goal]));
        let goals = goals.collect();
        let habits = Arc::new(Habits::learn(&mut sandbox, controls, patience)?);
        let lanes = std::thread::available_parallelism().map_or(1, usize::from);
        let others = (1..lanes.min(MOST_LANES)).take_while(|_| patience.lasts());
        let others: Result<_, _> = others.map(|_| Makings::of(level, &setup, &cast)).collect();
        Ok(Self {
            crew: Crew::new(Scout::new(sandbox, habits.clone()), others?),
            chance: Seed(0).stream("following"),
            level,
            setup,
            cast,
            habits,
            terrain,
            goals,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn landmarks(&self) -> &Landmarks {
        &self.habits.landmarks
    }

    pub fn compass(&self, aims: &[Vec2]) -> Compass {
        Compass::new(self.terrain.as_ref(), aims)
    }

    pub fn to_goal(&self) -> Compass {
        self.compass(&self.goals)
    }

    fn scout(&self, makings: Makings) -> Result<Scout, FileProblem> {
        Ok(Scout::new(makings.build()?, self.habits.clone()))
    }

    /// A real run of these inputs, or `None` if the time runs out.
    fn real(&self, tape: &Tape, patience: &mut Patience) -> Result<Option<Scout>, FileProblem> {
        let mut scout = self.scout(Makings::of(self.level, &self.setup, &self.cast)?)?;
        Ok(track::replay(&mut scout, tape, patience, |_, _| Ok(()))?.then_some(scout))
    }

    /// The same, step by step.
    pub fn track(
        &self,
        tape: &Tape,
        patience: &mut Patience,
    ) -> Result<Option<Track>, FileProblem> {
        let mut scout = self.scout(Makings::of(self.level, &self.setup, &self.cast)?)?;
        track::record(&mut scout, tape, patience)
    }

    /// Where `opening` leads, which it first makes long enough to go back to.
    pub fn after(
        &self,
        opening: &mut Tape,
        patience: &mut Patience,
    ) -> Result<Option<Arc<Snapshot>>, FileProblem> {
        while opening.ticks() < SETTLING_TICKS.into() {
            opening.push(Input::default());
        }
        let scout = self.real(opening, patience)?;
        scout.map(|it| it.save().map(Arc::new)).transpose()
    }

    /// A run that began at `place`, as one from a designer's cursor does.
    pub fn placed_at(&self, place: Vec2) -> Result<Arc<Snapshot>, FileProblem> {
        let mut scout = self.scout(Makings {
            scene: self.level.start_at(self.setup.clone(), place)?,
            mode: self.level.mode,
            file: self.level.file.clone(),
            cast: self.cast.clone(),
        })?;
        for _ in 0..2 * SETTLING_TICKS {
            let input = Input::default();
            scout.stride(Span { input, ticks: 1 })?;
        }
        scout.save().map(Arc::new)
    }

    /// `known` is how a real run went on from `root`.
    pub fn search(
        &self,
        quest: Quest,
        compass: Compass,
        root: Arc<Snapshot>,
        known: &[Sample],
    ) -> Search {
        Search::new(quest, compass, self.habits.clone(), root, known)
    }

    pub fn play_round(&mut self, search: &mut Search, patience: &mut Patience) {
        search.play_round(&mut self.crew, patience);
    }

    /// Whether a hero that is left alone there is still alive so many ticks later.
    pub fn survives(&mut self, from: &Snapshot, ticks: u32) -> bool {
        let (scout, input) = (self.crew.leader(), Input::default());
        let step = (scout.restore(from)).and_then(|()| scout.stride(Span { input, ticks }));
        step.is_ok_and(|it| it.sight.event.is_none())
    }

    /// Searches until a real run has got to a target that is wanted, or `goes_on` says no between two
    /// rounds. `opening` leads to where the search began. It is an error if a real run makes a script
    /// fail.
    pub fn hunt(
        &mut self,
        (opening, search): (&Tape, &mut Search),
        is_wanted: impl Fn(Target) -> bool,
        mut goes_on: impl FnMut(&Search) -> bool,
        patience: &mut Patience,
    ) -> Result<Quarry, FileProblem> {
        let quest = search.knowledge().quest;
        while patience.lasts() {
            if let Some((target, visit)) =
                search.arrival(|it| it == Target::Failure || is_wanted(it))
            {
                let intent = Intent {
                    quest,
                    target: Some(target),
                };
                match self.realise(opening, &search.plan(visit.tip), intent, patience)? {
                    Some((Ending::Arrived, way)) => return Ok(Quarry::Found(target, way)),
                    Some((Ending::Lost(step), _)) => search.disbelieve(visit.tip, step),
                    Some((Ending::OutOfTime, _)) | None => break,
                }
            }
            if search.is_stuck() {
                return Ok(Quarry::Stuck);
            } else if !goes_on(search) {
                break;
            }
            self.play_round(search, patience);
        }
        Ok(Quarry::NotYet)
    }

    /// Has a real run play `opening` and then go the way of a plan, as far as it can.
    pub fn realise(
        &mut self,
        opening: &Tape,
        plan: &Plan,
        intent: Intent,
        patience: &mut Patience,
    ) -> Result<Option<(Ending, Way)>, FileProblem> {
        // Trying changes would only steer round a failure.
        let is_failure = intent.target == Some(Target::Failure);
        let known = if is_failure {
            plan.steps.len()
        } else {
            plan.exact
        };
        let (mut start, mut best) = (opening.clone(), None::<(Ending, Way)>);
        extend(&mut start, plan.steps[..known].iter().map(|step| step.span));
        for _ in 0..TRIES_TO_FOLLOW {
            let Some(mut real) = self.real(&start, patience)? else {
                break;
            };
            let (mut inputs, chance) = (start.clone(), &mut self.chance);
            let ending = match is_failure {
                true => Ending::Lost(known),
                false => follow(
                    &mut real,
                    &mut self.crew,
                    (plan, intent),
                    &mut inputs,
                    chance,
                    patience,
                )?,
            };
            let sight = real.situation().sight;
            if best.as_ref().is_none_or(|(before, _)| ending > *before) {
                best = Some((ending, Way { inputs, sight }));
            }
            if is_failure || !matches!(ending, Ending::Lost(_)) {
                break;
            }
        }
        Ok(best)
    }
}
