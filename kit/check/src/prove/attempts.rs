//! Letting a mode's bot try again and again, each time a little differently.

use super::attempt::Attempt;
use super::gauge::Gauge;
use crate::bot::{BotMaker, Patience};
use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::run::Setup;
use rules::seed::Seed;
use sim::Level;
use sim::problem::FileProblem;

/// Keeps the first clear, or else the attempt that got furthest.
pub struct Attempts<'a, 'p> {
    pub headless: &'a mut Headless,
    pub level: &'a Level,
    pub patience: &'a mut Patience<'p>,
    pub(super) gauge: Gauge,
    pub(super) bot: Option<BotMaker>,
    pub(super) best: Option<Attempt>,
}

impl Attempts<'_, '_> {
    /// Whether there is no clear yet, and time left.
    pub fn goes_on(&mut self) -> bool {
        self.best.as_ref().is_none_or(|best| !best.is_clear) && self.patience.lasts()
    }

    /// One more, as [`Attempt::play`] plays it.
    pub fn play(
        &mut self,
        setup: Setup,
        choose: impl FnMut(&Graph, &mut Patience) -> Option<Input>,
    ) -> Result<(), FileProblem> {
        let attempt = Attempt::play(
            self.headless,
            self.level,
            self.gauge,
            setup,
            self.patience,
            choose,
        )?;
        if attempt.is_clear
            || self
                .best
                .as_ref()
                .is_none_or(|best| attempt.share > best.share)
        {
            self.best = Some(attempt);
        }
        Ok(())
    }

    /// The mode's bot, if it has one, plays up to so many seeds from 0.
    pub fn let_bot_play(&mut self, seeds: u64) -> Result<(), FileProblem> {
        let mut setups = (0..seeds).map(Seed).map(Setup::of_seed);
        while self.goes_on()
            && let Some((make, setup)) = self.bot.zip(setups.next())
        {
            let mut bot = make(&self.headless.start(self.level, setup.clone())?)?;
            self.play(setup, |graph, _| Some(bot(graph)))?;
        }
        Ok(())
    }
}
