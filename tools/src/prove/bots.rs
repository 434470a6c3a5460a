//! Letting a mode's bot try again and again, each time a little differently.

use super::Kind;
use super::attempt::Attempt;
use crate::bot::gauntlet::{DirectPlans, Forecast};
use crate::bot::re::Relay;
use crate::bot::{Bot, Patience, dungeon, turtle, words};
use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use game::assets::FileProblem;
use game::sim::{Level, Run};
use rules::run::Setup;
use rules::seed::Seed;

/// An endless level that the bot survives on none of this many seeds is not one to rely on.
const SEEDS: u64 = 10;

/// Wordsmith's bot loses most runs, as a player does.
const WORDS_SEEDS: u64 = 100;

/// In ticks: a bot that is not out after half an hour is stuck.
const LONGEST_DUNGEON: u32 = 108_000;

/// The first clear, or else the attempt that got furthest.
pub fn best_attempt(
    headless: &mut Headless,
    level: &Level,
    patience: &mut Patience,
) -> Result<Attempt, FileProblem> {
    let mut best = Best(None);
    match Kind::of(level) {
        Kind::Gauntlet => {
            let run = headless.start(level, Setup::default())?;
            let forecast = Forecast::read(run.graph()).map_err(|error| run.blame(error))?;
            drop(run);
            let mut plans = DirectPlans::new(&forecast, patience);
            // A plan that falls short is played too, so that there is a trail whenever time runs out.
            while best.goes_on(patience)
                && let Some(leg) = plans.next(patience)
            {
                let mut inputs = leg.inputs.into_iter();
                best.offer(Attempt::play(
                    headless,
                    level,
                    Setup::default(),
                    patience,
                    |_, _| inputs.next(),
                )?);
            }
        }
        Kind::Re => {
            let (mut attempt, mut hopeless) = (0, 0);
            while best.goes_on(patience) && hopeless < Relay::OUTLOOKS {
                let mut relay = Relay::new(attempt);
                best.offer(Attempt::play(
                    headless,
                    level,
                    Setup::default(),
                    patience,
                    |graph, patience| relay.input(graph, patience),
                )?);
                attempt += 1;
                hopeless = if relay.sees_no_way() { hopeless + 1 } else { 0 };
            }
        }
        Kind::Dungeon => {
            let mut bot = dungeon::bot();
            let choose = |graph: &Graph, _: &mut Patience| {
                let is_in_time = Run::of(graph).is_ok_and(|run| run.tick() < LONGEST_DUNGEON);
                is_in_time.then(|| bot(graph))
            };
            best.offer(Attempt::play(
                headless,
                level,
                Setup::default(),
                patience,
                choose,
            )?);
        }
        kind @ (Kind::Endless | Kind::Words) => {
            let (seeds, bot): (_, fn() -> Bot) = match kind {
                Kind::Words => (WORDS_SEEDS, words::bot),
                _ => (SEEDS, turtle::bot),
            };
            let mut seeds = (0..seeds).map(Seed);
            while best.goes_on(patience)
                && let Some(seed) = seeds.next()
            {
                let (setup, mut bot) = (Setup::of_seed(seed), bot());
                best.offer(Attempt::play(
                    headless,
                    level,
                    setup,
                    patience,
                    |graph, _| Some(bot(graph)),
                )?);
            }
        }
    }
    match best.0 {
        Some(attempt) => Ok(attempt),
        None => Attempt::play(headless, level, Setup::default(), patience, |_, _| None),
    }
}

struct Best(Option<Attempt>);

impl Best {
    fn goes_on(&self, patience: &mut Patience) -> bool {
        self.0.as_ref().is_none_or(|best| !best.is_clear) && patience.lasts()
    }

    fn offer(&mut self, attempt: Attempt) {
        if attempt.is_clear
            || self
                .0
                .as_ref()
                .is_none_or(|best| attempt.share > best.share)
        {
            self.0 = Some(attempt);
        }
    }
}
