//! The command line.

use check::command::{PartyArgs, ProveArgs, SeedArgs, perk_id};
use check::prove::{Hints, Inquiry, Scope};
use check::toolbox::Toolbox;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{ArgMatches, Args, CommandFactory, Parser, Subcommand, value_parser};
use rules::loadout::Loadout;
use rules::perk::PerkId;
use rules::playtest::Place;
use rules::proof;
use rules::replay::MAX_TICKS;
use std::path::PathBuf;
use std::time::Duration;

/// Half an hour.
pub const DEFAULT_TICKS: u32 = 108_000;

const NOTES: &str = "\
Saves, options, replays, logs and the folder for shared levels are in your data folder,
such as ~/.local/share/keepsake, or in KEEPSAKE_HOME if that is set.

Exit status: 0 it ran and what it checks holds, 1 what it checks does not hold,
2 bad usage or unreadable input.";

#[derive(Debug, Parser)]
#[command(name = "keepsake", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Draw at most this many frames per second
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(10..=1000))]
    pub fps: Option<u32>,
    /// Play this level with a scratch save, as the editor's Play button does
    #[arg(long, value_name = "LEVEL.rgs")]
    pub override_scene: Option<PathBuf>,
    /// With --override-scene, start the hero at these world coordinates
    #[arg(long, value_name = "X,Y", requires = "override_scene", allow_hyphen_values = true, value_parser = place)]
    pub start_at: Option<Place>,
    /// With --override-scene, write the path taken, the deaths and any clear to this file
    #[arg(long, value_name = "FILE", requires = "override_scene")]
    pub report: Option<PathBuf>,
    #[command(flatten, next_help_heading = "With --override-scene")]
    pub options: RunOptions,
}

fn place(text: &str) -> Result<Place, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f32| n.is_finite());
    text.split_once(',')
        .and_then(|(x, y)| Some([number(x)?, number(y)?]))
        .ok_or("give two numbers, such as -12,3")
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Go straight into a level
    Play {
        #[command(flatten)]
        run: RunArgs,
        /// Watch the bot play
        #[arg(long)]
        bot: bool,
        /// Start each run with these perks, in this order; such a run leaves no record
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk_id, conflicts_with = "bot")]
        perks: Vec<PerkId>,
    },
    /// Let the bot play at full speed, with no window
    Simulate {
        #[command(flatten)]
        run: RunArgs,
        /// Stop after this many ticks; there are 60 in a second
        #[arg(long, value_name = "N", default_value_t = DEFAULT_TICKS, value_parser = value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
        ticks: u32,
        /// Write a replay of the run
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Watch a recorded run
    Replay {
        file: PathBuf,
        /// Play its level against its ghost instead
        #[arg(long)]
        race: bool,
    },
    /// Play a replay, or the proofs in a pack, again with no window, and compare the result
    Verify {
        file: PathBuf,
        /// Play it on this level, or in this pack, instead of its own
        #[arg(long, value_name = "LEVEL")]
        level: Option<PathBuf>,
    },
    /// Block out a new level from a text drawing
    Sketch {
        /// One character to a tile: # wall, . empty, @ start, G goal, o coin, ^ spike or live block, * saw, C checkpoint
        file: PathBuf,
        #[arg(long)]
        mode: String,
        /// The level to make; it is never overwritten
        #[arg(long, value_name = "LEVEL.rgs")]
        out: PathBuf,
    },
    /// Make levels from a Tiled map or an LDtk project, or bring them up to date
    Import(crate::importing::Args),
    /// Validate assets, give the editor's warnings, prove that levels can be cleared, and say what is wrong with them
    Check(CheckArgs),
    /// Let bots play many seeds, and name each one that they fail
    Prove(ProveArgs),
    /// Give a level as text that a person can review
    Describe(crate::describing::Args),
    /// Merge two versions of a level by tile and by thing, as a git merge driver
    Merge(crate::merging::Args),
    /// Draw a whole level as one picture
    Render(crate::rendering::Args),
    /// Put levels into one file for players, with all that they need beyond the game's own data
    Pack(crate::packing::Args),
    /// Note the files that players will have, which packs then leave out
    #[command(hide = true)]
    NoteRelease,
    /// Put the compiled game, the page and the data together as a web build
    #[command(hide = true)]
    Site(crate::site::Args),
    /// List every perk
    Perks,
    /// Work that the editor has a child process do
    #[command(hide = true, subcommand)]
    Job(Job),
    /// Measure how a level treats a bot with a person's limits
    Balance {
        #[command(flatten)]
        run: RunArgs,
        /// How many times each case is played
        #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..=10_000))]
        count: u32,
        /// Measure only these perks, in a mode whose perks are measured
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk_id)]
        perks: Vec<PerkId>,
        /// Draw the report too
        #[arg(long, value_name = "FILE.png")]
        plot: Option<PathBuf>,
    },
    /// Ask before quitting, about the progress that the standard input holds
    #[command(hide = true)]
    Unsaved,
    /// Crash on purpose, to try the report
    #[command(hide = true)]
    Crash,
    /// Measure the frame rate while the bot plays, for the benchmark
    #[command(hide = true)]
    Frames {
        #[command(flatten)]
        run: RunArgs,
        /// Use the engine's default rendering
        #[arg(long)]
        stock: bool,
    },
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Files, folders, packs, Tiled maps or LDtk projects [default: all of data/]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// What a map is played as [default: what it was imported as, or else what it looks like]
    #[arg(long)]
    pub mode: Option<String>,
    /// How long the bot may look for a way through each level [default: 30, or 120 with --no-hints]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=3600))]
    pub seconds: Option<u32>,
    /// Store the bot's clears as proofs beside their levels
    #[arg(long)]
    pub record: bool,
    /// Ignore the levels' hints and stored proofs
    #[arg(long)]
    pub no_hints: bool,
    /// Give only the verdicts, and look for no findings and no edits
    #[arg(long)]
    pub quick: bool,
    /// Write the replays that show the findings into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "quick")]
    pub replays: Option<PathBuf>,
}

impl CheckArgs {
    pub fn inquiry(&self) -> Inquiry {
        let (hints, seconds) = match self.no_hints {
            true => (Hints::Ignored, proof::UNAIDED_SECONDS),
            false => (Hints::Followed, proof::DEFAULT_SECONDS),
        };
        Inquiry {
            limit: Duration::from_secs(self.seconds.unwrap_or(seconds).into()),
            hints,
            scope: match self.quick {
                true => Scope::Verdict,
                false => Scope::Findings,
            },
        }
    }
}

#[derive(Debug, Subcommand)]
pub enum Job {
    ClearCheck {
        level: PathBuf,
        #[arg(long)]
        proof: Vec<PathBuf>,
        #[arg(long)]
        seconds: u32,
    },
    JumpArc {
        level: PathBuf,
    },
    Reach {
        level: PathBuf,
    },
    Difficulty {
        level: PathBuf,
        #[arg(long)]
        proof: Vec<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// A mode or a pack, meaning its first level, or the path of an .rgs file
    pub level: PathBuf,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Debug, Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub party: PartyArgs,
}

/// The whole command line, with what the modes add to it.
pub fn describe(toolbox: Toolbox, about: &'static str, examples: &str) -> clap::Command {
    let options = toolbox.modes.iter().filter_map(|it| it.run_options());
    let options: Vec<_> = options.flat_map(|it| it.arguments()).collect();
    let drawn = PossibleValuesParser::new(toolbox.drawn_palettes().map(|it| it.mode));
    let mut whole = (Cli::command()
        .about(about)
        .after_help(format!("{examples}\n\n{NOTES}")))
    .args(&options);
    for takes_a_mode in ["sketch", "import", "check"] {
        whole = whole.mut_subcommand(takes_a_mode, |it| {
            it.mut_args(|arg| match arg.get_id() == "mode" {
                true => arg.value_parser(drawn.clone()),
                false => arg,
            })
        });
    }
    let subjects = toolbox.modes.iter().flat_map(|it| it.subjects());
    let subjects = Vec::from_iter(subjects.map(|it| PossibleValue::new(it.name).help(it.help)));
    whole = whole.mut_subcommand("prove", |it| {
        (it.hide(subjects.is_empty())).mut_arg("what", |arg| arg.value_parser(subjects))
    });
    for starts_a_run in ["play", "simulate", "balance", "frames"] {
        whole = whole.mut_subcommand(starts_a_run, |it| it.args(&options));
    }
    let mut places = whole.get_subcommands().count()..;
    for set in toolbox.modes.iter().filter_map(|it| it.commands()) {
        // The doc comment of the mode's enum would take the place of the program's.
        let own = (set.describe)(clap::Command::new("own"));
        let commands = own.get_subcommands().cloned();
        whole = whole.subcommands(
            commands
                .zip(&mut places)
                .map(|(it, place)| it.display_order(place)),
        );
    }
    whole
}

impl RunOptions {
    /// Every mode's part, as these options and the modes' own choose it.
    pub fn loadout(&self, toolbox: Toolbox, given: &ArgMatches) -> Loadout {
        let modes = toolbox.modes.iter().filter_map(|it| it.run_options());
        modes.fold(Loadout::default(), |all, it| {
            all.overlaid(&it.loadout(self.party, given))
        })
    }
}
