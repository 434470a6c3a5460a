//! Letting a mode's bot try again and again, each time a little differently.

use super::attempt::{Attempt, has_lit_a_checkpoint};
use super::gauge::Gauge;
use super::inquiry::Hints;
use crate::bot::{BotMaker, Patience};
use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::replay::Tape;
use rules::run::Setup;
use rules::seed::Seed;
use sim::Level;
use sim::problem::FileProblem;

/// Inputs from a level's start to the tick on which a checkpoint lights.
#[derive(Clone, Default)]
pub(super) struct Opening {
    pub inputs: Tape,
    pub checkpoints: usize,
}

/// What the attempts at one level have come to.
pub(super) struct Log {
    pub gauge: Gauge,
    bot: Option<BotMaker>,
    hints: Hints,
    /// The first clear, or else the attempt that got furthest.
    pub best: Option<Attempt>,
    /// Each attempt with the default setup begins with it.
    opening: Opening,
    /// Of the attempt that lit the most checkpoints.
    pub lead: Opening,
    count: u32,
}

impl Log {
    pub fn new(gauge: Gauge, bot: Option<BotMaker>, hints: Hints) -> Self {
        Self {
            gauge,
            bot,
            hints,
            best: None,
            opening: Opening::default(),
            lead: Opening::default(),
            count: 0,
        }
    }

    pub fn open_with(&mut self, opening: Opening) {
        (self.lead, self.opening, self.count) = (opening.clone(), opening, 0);
    }

    pub fn is_clear(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.is_clear)
    }

    pub fn note(&mut self, attempt: Attempt) {
        if attempt.is_clear || (self.best.as_ref()).is_none_or(|best| attempt.share > best.share) {
            self.best = Some(attempt);
        }
    }
}

pub struct Attempts<'a, 'p> {
    pub headless: &'a mut Headless,
    pub level: &'a Level,
    pub patience: &'a mut Patience<'p>,
    pub(super) log: &'a mut Log,
    /// The most that an attempt has lit in the bot's present turn.
    pub(super) checkpoints: usize,
}

impl<'a, 'p> Attempts<'a, 'p> {
    pub(super) fn new(
        headless: &'a mut Headless,
        level: &'a Level,
        patience: &'a mut Patience<'p>,
        log: &'a mut Log,
    ) -> Self {
        Self {
            headless,
            level,
            patience,
            log,
            checkpoints: 0,
        }
    }

    /// Whether there is no clear yet, and time left.
    pub fn goes_on(&mut self) -> bool {
        !self.log.is_clear() && self.patience.lasts()
    }

    /// How many there have been since the search last got the hero to a checkpoint.
    pub fn count(&self) -> u32 {
        self.log.count
    }

    pub fn hints(&self) -> Hints {
        self.log.hints
    }

    /// One more, as [`Attempt::play`] plays it. If the search has got the hero to a checkpoint,
    /// `choose` takes over from there.
    pub fn play(
        &mut self,
        setup: Setup,
        mut choose: impl FnMut(&Graph, &mut Patience) -> Option<Input>,
    ) -> Result<(), FileProblem> {
        let (is_usual, mut lit) = (setup == Setup::default(), 0);
        let mut opening = self.log.opening.inputs.inputs().take_while(|_| is_usual);
        let choose = |graph: &Graph, patience: &mut Patience| {
            lit += usize::from(has_lit_a_checkpoint(graph));
            if lit > self.checkpoints {
                self.checkpoints = lit;
                patience.advance();
            }
            opening.next().or_else(|| choose(graph, patience))
        };
        let (headless, gauge) = (&mut *self.headless, self.log.gauge);
        let attempt = Attempt::play(headless, self.level, gauge, setup, self.patience, choose)?;
        drop(opening);
        if let Some(&last) = attempt.checkpoints.last()
            && is_usual
            && attempt.checkpoints.len() > self.log.lead.checkpoints
        {
            let mut inputs = Tape::default();
            (attempt.inputs.inputs().take(last as usize)).for_each(|it| inputs.push(it));
            self.log.lead = Opening {
                inputs,
                checkpoints: attempt.checkpoints.len(),
            };
        }
        self.log.count += 1;
        self.log.note(attempt);
        Ok(())
    }

    /// The mode's bot, if it has one, plays up to so many seeds from 0.
    pub fn let_bot_play(&mut self, seeds: u64) -> Result<(), FileProblem> {
        let mut setups = (self.count().into()..seeds).map(Seed).map(Setup::of_seed);
        while self.goes_on()
            && let Some((make, setup)) = self.log.bot.zip(setups.next())
        {
            let mut bot = make(&self.headless.start(self.level, setup.clone())?)?;
            self.play(setup, |graph, _| Some(bot(graph)))?;
        }
        Ok(())
    }
}
