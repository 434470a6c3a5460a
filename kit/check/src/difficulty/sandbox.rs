//! A run that goes back to a moment by playing up to it again.

use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::run::Setup;
use sim::problem::FileProblem;
use sim::{Level, Rehearsal};

pub struct Moment(Vec<Input>);

pub struct Sandbox<'a> {
    level: &'a Level,
    setup: Setup,
    run: Rehearsal,
    played: Vec<Input>,
}

impl<'a> Sandbox<'a> {
    pub fn with(_: &mut Headless, level: &'a Level, setup: Setup) -> Result<Self, FileProblem> {
        Ok(Self {
            level,
            run: Rehearsal::start(level, setup.clone())?,
            setup,
            played: Vec::new(),
        })
    }

    pub fn graph(&self) -> &Graph {
        self.run.graph()
    }

    pub fn tick(&mut self, input: Input) -> Result<(), FileProblem> {
        self.played.push(input);
        self.run.tick(input)
    }

    pub fn save(&self) -> Moment {
        Moment(self.played.clone())
    }

    pub fn restore(&mut self, moment: &Moment) -> Result<(), FileProblem> {
        self.run = Rehearsal::start(self.level, self.setup.clone())?;
        self.played.clear();
        moment.0.iter().try_for_each(|&input| self.tick(input))
    }
}
