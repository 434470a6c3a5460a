//! Playing lives that begin at one respawn, and seeing whether each gives a player a chance.

use super::things::{is_undeclared, name_of};
use crate::headless::{Headless, Simulation};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use rules::event::GameEvent;
use rules::input::{Button, Input};
use rules::replay::Tape;
use rules::run::{Outcome, Setup};
use rules::tick::TICKS_PER_SECOND;
use sim::declared::{Flame, Power, Role, has_role, powers_of};
use sim::problem::FileProblem;
use sim::space::Vec2;
use sim::{Leap, Level, Run};

/// A hero that has had a footing for this many ticks has given the player a chance.
pub const FOOTING_TICKS: u32 = TICKS_PER_SECOND * 3 / 5;
/// So has one that lives this long, and has been steered [`SWERVE`] tiles aside.
const STEERED_TICKS: u32 = TICKS_PER_SECOND;
const SWERVE: f32 = 1.0;
/// So has one that lives this long, whatever it does.
const LONGEST_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// A hero is falling if it gains this much downward speed in a tick, or has this much, in tiles a tick.
const FALLING_GAIN: f32 = 1e-4;
const FALLING_SPEED: f32 = 0.2;

pub const HANDS_OFF: Input = Input::toward(0, 0);
pub const RESTART: Input = HANDS_OFF.with(Button::Restart);

/// What the advice needs to know of a mode.
#[derive(Clone, Copy)]
pub struct Rules {
    pub has_gravity: bool,
    pub is_doomed: fn(&Graph) -> bool,
}

/// A place where lives begin.
#[derive(Clone, Copy)]
pub struct Respawn {
    /// `None` for the level's start.
    pub checkpoint: Option<Handle<Node>>,
    pub place: Vec2,
}

#[derive(Clone, Debug)]
pub enum Killer {
    /// With its name.
    Thing(String),
    Fall,
    Unseen,
}

#[derive(Clone, Debug)]
pub enum Fate {
    Lost(Killer),
    Spared,
    /// The hero has reached the goal or another checkpoint, or there is no time left to see.
    Gone,
}

/// Whether there is time left.
pub type Lasts<'a> = dyn FnMut() -> bool + 'a;

/// A run in which the hero comes back at one respawn.
pub struct Lives<'a> {
    pub run: Simulation<'a>,
    /// All that has been played.
    pub tape: Tape,
    /// Whether a life has dropped from where it began.
    pub has_dropped: bool,
    respawn: Respawn,
    rules: Rules,
}

impl<'a> Lives<'a> {
    /// At the level's start, until [`Self::go_to`] or [`Self::follow`] takes it to a checkpoint.
    pub fn start(
        headless: &'a mut Headless,
        level: &Level,
        rules: Rules,
    ) -> Result<Self, FileProblem> {
        let run = headless.start(level, Setup::default())?;
        let respawn = Respawn {
            checkpoint: None,
            place: focus(run.graph()),
        };
        Ok(Self {
            run,
            tape: Tape::default(),
            has_dropped: false,
            respawn,
            rules,
        })
    }

    /// Puts the hero at a checkpoint as a designer's Play button does, and gives whether it is there.
    pub fn go_to(&mut self, respawn: Respawn) -> Result<bool, FileProblem> {
        (self.respawn, self.has_dropped) = (respawn, false);
        if respawn.checkpoint.is_none() {
            return Ok(true);
        }
        let mode = self.run.mode();
        Run::with(self.run.graph_mut(), |graph, run| {
            mode.tunable().move_start(graph, run, respawn.place)
        })
        .map_err(|error| self.run.blame(error))?;
        Ok((focus(self.run.graph()) - respawn.place).norm() < 1.5)
    }

    /// Plays until the checkpoint is lit, and goes back to it. Gives whether that happened.
    pub fn follow(
        &mut self,
        way: &Tape,
        respawn: Respawn,
        lasts: &mut Lasts,
    ) -> Result<bool, FileProblem> {
        self.respawn = respawn;
        for input in way.inputs().take_while(|_| lasts()) {
            self.step(input)?;
            if self.flame_is(Flame::Lit) {
                self.step(RESTART)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn now(&self) -> u32 {
        self.tape.ticks() as u32
    }

    /// Whether the game itself has given this respawn up.
    pub fn is_broken_off(&self) -> bool {
        Run::of(self.run.graph()).is_ok_and(Run::is_over)
            || (self.rules.is_doomed)(self.run.graph())
            || self.flame_is(Flame::Out)
    }

    fn flame_is(&self, flame: Flame) -> bool {
        let node = (self.respawn.checkpoint).and_then(|it| self.run.graph().try_get_node(it).ok());
        node.is_some_and(|node| has_role(node, |role| role == Role::Checkpoint(flame)))
    }

    /// One tick, and the end of the life if that came with it.
    pub fn step(&mut self, input: Input) -> Result<Option<Fate>, FileProblem> {
        self.run.step(input)?;
        self.tape.push(input);
        let graph = self.run.graph();
        let run = Run::of(graph).map_err(|error| self.run.blame(error))?;
        let standing = self.run.mode().standing(graph);
        let outcome = standing.map_err(|error| self.run.blame(error))?.outcome;
        let lights_one = |event: &&GameEvent| matches!(event, GameEvent::CheckpointReached { .. });
        let is_at_own = (self.respawn.checkpoint).is_some_and(|it| run.touched().contains(&it));
        let lights_another =
            run.events().iter().filter(lights_one).count() > usize::from(is_at_own);
        if outcome == Some(Outcome::Cleared) || lights_another {
            return Ok(Some(Fate::Gone));
        }
        let is_over = outcome.is_some() || (self.rules.is_doomed)(graph);
        let died_at = match run.leap() {
            Some(Leap::Death(place)) => Some(place),
            _ => is_over.then(|| run.focus()),
        };
        Ok(died_at.map(|place| Fate::Lost(killer(graph, run, place))))
    }

    /// Holds an input until a life ends, or else up to the tick `until`.
    pub fn hold(
        &mut self,
        input: Input,
        until: u32,
        lasts: &mut Lasts,
    ) -> Result<Fate, FileProblem> {
        while self.now() < until {
            if !lasts() {
                return Ok(Fate::Gone);
            }
            if let Some(fate) = self.step(input)? {
                return Ok(fate);
            }
        }
        Ok(Fate::Spared)
    }

    /// Plays a life that has just begun, until it has had a footing for so many ticks or another
    /// kind of chance. `input_at` is given its age in ticks.
    pub fn live(
        &mut self,
        footing_ticks: u32,
        input_at: impl Fn(u32) -> Input,
        lasts: &mut Lasts,
    ) -> Result<Fate, FileProblem> {
        let origin = focus(self.run.graph());
        let (mut height, mut rise, mut footed, mut has_swerved) = (origin.y, 0.0, 0, false);
        for age in 0..LONGEST_TICKS {
            if !lasts() {
                return Ok(Fate::Gone);
            }
            if let Some(fate) = self.step(input_at(age))? {
                return Ok(fate);
            }
            let place = focus(self.run.graph());
            let rise_before = std::mem::replace(&mut rise, place.y - height);
            height = place.y;
            let is_falling = rise < rise_before - FALLING_GAIN || rise < -FALLING_SPEED;
            footed += u32::from(!(self.rules.has_gravity && is_falling));
            has_swerved |= (place.x - origin.x).abs() > SWERVE;
            self.has_dropped |= origin.y - place.y > 0.5;
            if footed >= footing_ticks || has_swerved && age >= STEERED_TICKS {
                break;
            }
        }
        Ok(Fate::Spared)
    }
}

fn focus(graph: &Graph) -> Vec2 {
    Run::of(graph).map_or(Vec2::zeros(), Run::focus)
}

/// On the tick of a death at `place`.
fn killer(graph: &Graph, run: &Run, place: Vec2) -> Killer {
    let touched = || (run.touched().iter()).filter_map(|&it| graph.try_get_node(it).ok());
    let kills = |node: &&Node| {
        let mut powers = node.scripts().filter_map(powers_of).flatten();
        powers.any(|power| matches!(power, Power::Kills))
    };
    match (touched().find(kills)).or_else(|| touched().find(|node| is_undeclared(node))) {
        Some(node) => Killer::Thing(name_of(graph, node).into()),
        None if place.y < run.bounds().min.y => Killer::Fall,
        None => Killer::Unseen,
    }
}
