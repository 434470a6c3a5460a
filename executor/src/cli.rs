//! The command line.

use chrono::NaiveDate;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use rules::day::Day;
use rules::dungeon::plan::RoomId;
use rules::dungeon::{self, Outing, PartySize};
use rules::perk::PerkId;
use rules::playtest::Place;
use rules::proof;
use rules::replay::MAX_TICKS;
use rules::seed::Seed;
use std::path::PathBuf;
use std::time::Duration;

/// Half an hour.
pub const DEFAULT_TICKS: u32 = 108_000;

const EXAMPLES: &str = "\
Examples:
  keepsake                                      the title screen
  keepsake play gauntlet --bot                  watch the bot play the first level
  keepsake simulate my.rgs --record my.replay   can the bot clear it?
  keepsake word apple --perks vowel_first       how a perk changes a word's score
  keepsake check                                is all of data/ sound, and every level possible?
  keepsake sketch my.txt --mode gauntlet --out data/levels/gauntlet/4_my.rgs

Saves, options, replays, logs and the folder for shared levels are in your data folder,
such as ~/.local/share/keepsake, or in KEEPSAKE_HOME if that is set.

Exit status: 0 it ran and what it checks holds, 1 what it checks does not hold,
2 bad usage or unreadable input.";

/// Keepsake: a run ends, but something stays.
#[derive(Debug, Parser)]
#[command(name = "keepsake", version, after_help = EXAMPLES)]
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

fn day(text: &str) -> Result<Day, &'static str> {
    let day = text.parse().ok().map(rules::day::seed_of);
    (day.and_then(Day::of_seed)).ok_or("give a date from 2020 on, such as 2027-01-31")
}

fn perk(text: &str) -> Result<PerkId, &'static str> {
    let id = Some(text.trim()).filter(|id| !id.is_empty());
    id.map(PerkId::from)
        .ok_or("give perks' ids with commas between them; `keepsake perks` lists them")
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
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk, conflicts_with = "bot")]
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
    /// Play a replay again with no window, and compare its result
    Verify {
        file: PathBuf,
        /// Play it on this level instead of its own
        #[arg(long, value_name = "LEVEL")]
        level: Option<PathBuf>,
    },
    /// Block out a new level from a text drawing
    Sketch {
        /// One character to a tile: # wall, . empty, @ start, G goal, o coin, ^ spike or live block, * saw, C checkpoint
        file: PathBuf,
        #[arg(long)]
        mode: SketchMode,
        /// The level to make; it is never overwritten
        #[arg(long, value_name = "LEVEL.rgs")]
        out: PathBuf,
    },
    /// Validate assets, give the editor's warnings, and prove that levels can be cleared
    Check(CheckArgs),
    /// Show the dungeon's plan for a day or a seed
    Dungeon {
        #[command(flatten)]
        seed: SeedArgs,
        /// Draw it too
        #[arg(long, value_name = "FILE.png")]
        map: Option<PathBuf>,
    },
    /// List the changes to the dungeon's rooms that no day has yet, or give them a date
    Schedule {
        /// The first day to have the rooms, enemies and block puzzles as they are now
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = day)]
        from: Option<Day>,
    },
    /// Let bots play many seeds, and name each one that they fail
    Prove(ProveArgs),
    /// Solve block puzzles, or show or rebuild the dungeon's library of them
    #[command(subcommand)]
    Puzzles(Puzzles),
    /// List every perk
    Perks,
    /// Score a word step by step; exits with 1 if Wordsmith would refuse it
    Word {
        word: String,
        /// With these perks, in this order
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk)]
        perks: Vec<PerkId>,
    },
    /// Work that the editor has a child process do
    #[command(hide = true, subcommand)]
    Job(Job),
    /// Measure how a level treats a bot with a person's limits
    Balance {
        #[command(flatten)]
        run: RunArgs,
        /// How many newcomers play, how many dungeons on each difficulty, or how many seeds each of Wordsmith's perks gets
        #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..=10_000))]
        count: u32,
        /// Measure only these of Wordsmith's perks
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk)]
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
    /// Files or folders [default: all of data/]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How long the bot may look for a way through each level
    #[arg(long, value_name = "S", default_value_t = proof::DEFAULT_SECONDS, value_parser = value_parser!(u32).range(1..=3600))]
    pub seconds: u32,
    /// Store the bot's clears as proofs beside their levels
    #[arg(long)]
    pub record: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Provable {
    /// The dungeon's jump courses
    Courses,
    /// Whole dungeons; unless told, the seeds take turns at each party size and difficulty
    Dungeons,
}

#[derive(Debug, Args)]
pub struct ProveArgs {
    pub what: Provable,
    /// How many seeds to play, from --seed on
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: u32,
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub party: PartyArgs,
    /// Write a replay of each run into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Take the hero and the pieces from this dungeon level instead of the first
    #[arg(long, value_name = "LEVEL.rgs")]
    pub level: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Puzzles {
    /// Find the fewest pushes for each board of a Sokoban file; exits with 1 unless all are solved
    Solve {
        /// In XSB or SOK notation
        file: PathBuf,
        /// The time for each board
        #[arg(long, value_name = "S", default_value = "10", value_parser = duration)]
        seconds: Duration,
        /// The memory for each board, in MiB; running out of it is a timeout too
        #[arg(long, value_name = "MIB", default_value_t = sokoban::Limits::DEFAULT_MIB, value_parser = value_parser!(u16).range(64..))]
        memory: u16,
    },
    /// Show the library
    List,
    /// Make the library again, the same on every machine
    Build,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above 0, such as 10 or 0.5")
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
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum SketchMode {
    Gauntlet,
    Re,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Difficulty {
    Relaxed,
    Normal,
    Hard,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// A mode, meaning its first level, or the path of an .rgs file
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
    /// Play only this room of a dungeon; `keepsake dungeon` lists them
    #[arg(long, value_name = "ID")]
    room: Option<u8>,
}

#[derive(Debug, Args)]
pub struct PartyArgs {
    /// How many play the dungeon [default: 1]
    #[arg(long, value_name = "1..4", value_parser = party_size)]
    pub players: Option<PartySize>,
    /// Of the dungeon [default: normal]
    #[arg(long)]
    difficulty: Option<Difficulty>,
}

fn party_size(text: &str) -> Result<PartySize, &'static str> {
    PartySize::try_from(text.parse().unwrap_or(0))
}

#[derive(Debug, Args)]
pub struct SeedArgs {
    /// The seed [default: 0, or for the dungeon today's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the seed from a date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "seed")]
    date: Option<NaiveDate>,
}

impl SeedArgs {
    pub fn given(&self) -> Option<Seed> {
        self.seed.map(Seed).or(self.date.map(rules::day::seed_of))
    }
}

impl PartyArgs {
    pub fn difficulty(&self) -> Option<dungeon::Difficulty> {
        self.difficulty
            .map(|given| dungeon::Difficulty::ALL[given as usize])
    }
}

impl RunOptions {
    pub fn dungeon(&self) -> dungeon::Loadout {
        dungeon::Loadout {
            outing: self
                .room
                .map_or(Outing::Whole, |room| Outing::Room(RoomId(room))),
            party: self.party.players.unwrap_or_default(),
            difficulty: self.party.difficulty().unwrap_or_default(),
            ..Default::default()
        }
    }

    pub fn are_given(&self) -> bool {
        self.seed.given().is_some() || self.dungeon() != Default::default()
    }
}
