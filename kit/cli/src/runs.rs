//! The commands that start a run of a level. None of them touches the player's save.

use crate::args::RunArgs;
use crate::timed::Timed;
use anyhow::{bail, ensure};
use check::bot;
use check::command::{BalanceOrder, Balanced, Console, PartyArgs, Verdict, with_progress};
use check::content::Content;
use check::difficulty::Crowd;
use check::headless::Headless;
use check::toolbox::Toolbox;
use clap::ArgMatches;
use rules::launch::{Launch, Opening};
use rules::loadout::Loadout;
use rules::perk::PerkId;
use rules::proof::{Answer, DEFAULT_SECONDS, Prover};
use rules::replay::{Author, Replay, Tape};
use rules::run::Setup;
use sim::Level;
use std::path::Path;
use std::time::{Duration, Instant};

/// A level, and what the command line would have it start with.
pub struct Ordered<'a> {
    toolbox: Toolbox,
    console: Console<'a>,
    headless: Headless,
    level: Level,
    setup: Setup,
    party: PartyArgs,
}

/// Whether no mode's part of it differs from a newcomer's.
pub fn is_base(toolbox: Toolbox, loadout: &Loadout) -> bool {
    let mut modes = toolbox.lineup.roster.modes.iter();
    modes.all(|mode| loadout.is_base(mode.outfitted().loadout_formats()))
}

impl<'a> Ordered<'a> {
    pub fn load(
        toolbox: Toolbox,
        console: Console<'a>,
        run: &RunArgs,
        given: &ArgMatches,
    ) -> anyhow::Result<Self> {
        let headless = console.headless()?;
        let level = console.load(&headless, &run.level)?;
        let (mode, party) = (level.mode, run.options.party);
        let options = toolbox.named(mode.name()).and_then(|it| it.run_options());
        if options.is_none() && !is_base(toolbox, &run.options.loadout(toolbox, given)) {
            eprintln!(
                "keepsake: {} has one player and one difficulty, so those options change nothing",
                mode.name()
            );
        }
        let todays = || mode.manner().is_daily.then(rules::day::todays_seed);
        let setup = Setup {
            seed: run.options.seed.given().or_else(todays).unwrap_or_default(),
            loadout: options.map_or_else(Loadout::default, |it| it.loadout(party, given)),
        };
        Ok(Self {
            toolbox,
            console,
            headless,
            level,
            setup,
            party,
        })
    }

    /// Has a window open on it, once it is known to start.
    pub fn open_in(self, launch: &mut Launch, perks: Vec<PerkId>) -> anyhow::Result<()> {
        self.console.ensure_playable(&perks, self.level.mode)?;
        self.level.start(self.setup.clone())?;
        launch.opening = Opening::Level(self.level.file);
        (launch.seed, launch.loadout, launch.perks) = (self.setup.seed, self.setup.loadout, perks);
        Ok(())
    }

    /// The run, and when it began.
    pub fn let_bot_play(&mut self, ticks: u32) -> anyhow::Result<(Replay, Duration)> {
        let found = self.search_for_want_of_a_bot()?;
        let mut simulation = self.headless.start(&self.level, self.setup.clone())?;
        let started = Instant::now();
        let mut bot = match found {
            Some(way) => bot::replaying(way),
            None => self.toolbox.bot(&simulation)?,
        };
        let inputs = with_progress(ticks.into(), |bar| {
            let mut ticks = bar.wrap_iter(0..ticks);
            simulation.steer(|graph| ticks.next().map(|_| bot(graph)))
        })?;
        let playing = started.elapsed();
        Ok((
            simulation.replay(&self.level, inputs, Author::Bot)?,
            playing,
        ))
    }

    /// The stored proof while that holds, and else what the search finds. `None` leaves it to the bot.
    fn search_for_want_of_a_bot(&mut self) -> anyhow::Result<Option<Tape>> {
        let (toolbox, level) = (self.toolbox, &self.level);
        let tools = toolbox.named(level.mode.name());
        let is_beyond_bot = tools.is_some_and(|it| !it.suits_bot(Content::of(&level.scene.graph)));
        // One that cannot be read is for `check` to report.
        let proof = is_beyond_bot.then(|| Replay::read(&rules::proof::file_for(&level.file)).ok());
        let (proof, bot) = (proof.flatten(), tools.and_then(|it| it.bot()));
        if bot.is_some() && proof.is_none() || toolbox.controls(level.mode).is_none() {
            return Ok(None);
        }
        let limit = Duration::from_secs(DEFAULT_SECONDS.into());
        let check = toolbox.clear_check(
            &mut self.headless,
            level,
            proof.as_ref(),
            limit,
            &mut |_| {},
        );
        match check?.answer {
            Answer::Cleared { by, replay } => {
                if by == Prover::StoredProof {
                    eprintln!(
                        "keepsake: the bot has no hints here, so it follows the stored proof"
                    );
                }
                Ok(Some(replay.inputs))
            }
            _ => bail!(
                "{}: no way to clear it was found, so there is no run to play",
                level.file.display()
            ),
        }
    }

    pub fn simulate(mut self, ticks: u32, record: Option<&Path>) -> anyhow::Result<Verdict> {
        let record = record.map(|file| self.console.project.locate(file));
        if let Some(file) = &record {
            ensure!(
                file.extension() != Some("rgs".as_ref()),
                "{}: a replay must not take a level's name",
                file.display()
            );
        }
        let (replay, playing) = self.let_bot_play(ticks)?;
        if let Some(file) = record {
            replay.write(&file)?;
        }
        Timed::of(replay.result, replay.result, playing).print(self.console.output);
        Ok(Verdict::Holds)
    }

    pub fn balance(
        self,
        count: u32,
        perks: &[PerkId],
        plot: Option<&Path>,
    ) -> anyhow::Result<Verdict> {
        let plot = plot.map(|file| self.console.project.locate(file));
        if let Some(file) = &plot {
            ensure!(
                file.extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("png")),
                "{}: a plot's name must end in .png",
                file.display()
            );
        }
        let mode = self.level.mode.name();
        let own = self.toolbox.named(mode).and_then(|it| it.balance());
        if !perks.is_empty() && !own.is_some_and(Balanced::measures_perks) {
            bail!(
                "--perks is for {}, and not for {mode}",
                self.balanced(|it| it.measures_perks())
            );
        }
        let Some(own) = own else {
            bail!(
                "balance measures {}, and not {mode}",
                self.balanced(|_| true)
            );
        };
        self.console.ensure_playable(perks, self.level.mode)?;
        let crowd = Crowd {
            first_seed: self.setup.seed,
            players: count,
        };
        let order = BalanceOrder {
            first_seed: self.setup.seed,
            count,
            party: self.party,
            perks,
            plot: plot.as_deref(),
            difficulty: &|headless, level| {
                self.toolbox.difficulty_as_stored(headless, level, crowd)
            },
        };
        own.balance(&self.console, &self.level, order)
    }

    /// Such as "Maze, Rally and the tower".
    fn balanced(&self, is_wanted: fn(&dyn Balanced) -> bool) -> String {
        let modes = self
            .toolbox
            .modes
            .iter()
            .filter(|it| it.balance().is_some_and(is_wanted));
        let mut names: Vec<_> = modes.map(|it| it.called()).collect();
        names.sort_unstable();
        match &names[..] {
            [] => "no mode".into(),
            [only] => (*only).into(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    }
}
