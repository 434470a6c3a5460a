//! A mode's own commands and options.

use super::args::PartyArgs;
use super::console::Console;
use super::output::Verdict;
use crate::difficulty::report::Difficulty;
use crate::headless::Headless;
use clap::{Arg, ArgMatches, Command, Subcommand};
use rules::loadout::Loadout;
use rules::perk::PerkId;
use rules::seed::Seed;
use sim::Level;
use std::path::Path;

/// For an enum of commands that derives [`Subcommand`].
pub trait Perform: Subcommand {
    fn perform(self, console: &Console) -> anyhow::Result<Verdict>;
}

/// A [`Perform`]'s type, as a value.
#[derive(Clone, Copy)]
pub struct CommandSet {
    pub describe: fn(Command) -> Command,
    pub has: fn(&str) -> bool,
    /// Takes the matches of the whole command line.
    pub perform: fn(&ArgMatches, &Console) -> anyhow::Result<Verdict>,
}

impl CommandSet {
    pub fn of<C: Perform>() -> Self {
        Self {
            describe: C::augment_subcommands,
            has: C::has_subcommand,
            perform: |given, console| C::from_arg_matches(given)?.perform(console),
        }
    }
}

/// How the command line chooses what a run starts with. Every command that starts a run takes every
/// mode's options, and says so if they change nothing.
pub trait RunOptions: Sync {
    /// Those beyond `--players` and `--difficulty`.
    fn arguments(&self) -> Vec<Arg> {
        Vec::new()
    }

    /// Only the mode's own part. With no option given, it is what a newcomer has.
    fn loadout(&self, party: PartyArgs, given: &ArgMatches) -> Loadout;
}

/// What `balance` is asked for.
#[derive(Clone, Copy)]
pub struct BalanceOrder<'a> {
    pub first_seed: Seed,
    pub count: u32,
    pub party: PartyArgs,
    /// Each is a whole perk of the mode's. With none, all are measured.
    pub perks: &'a [PerkId],
    /// A `.png` file.
    pub plot: Option<&'a Path>,
    /// Lets so many modelled players play a level, in a mode that has them.
    pub difficulty: &'a (dyn Fn(&mut Headless, &Level) -> anyhow::Result<Difficulty> + Sync),
}

/// How a mode treats bots that have a person's limits.
pub trait Balanced: Sync {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict>;

    /// Whether it takes `--perks`.
    fn measures_perks(&self) -> bool {
        false
    }
}
