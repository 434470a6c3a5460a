//! The command line.

use clap::{Args, Parser, Subcommand, value_parser};
use rules::day::Day;
use rules::leaderboard::{Name, RunId};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

/// The server of Keepsake's daily leaderboard. With no command, it serves.
#[derive(Parser)]
#[command(version, args_override_self = true)]
pub struct Options {
    /// A SQLite file, or a postgres:// URL
    #[arg(long, global = true, env = "KEEPSAKE_DATABASE", hide_env_values = true)]
    #[arg(default_value = "leaderboard.sqlite")]
    pub database: String,
    #[command(flatten)]
    pub serve: Serve,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Take an entry off its board, with its player's other runs there
    #[command(group = clap::ArgGroup::new("what").required(true))]
    Remove {
        /// The entry's run number
        #[arg(group = "what", value_parser = |text: &str| text.parse().map(RunId))]
        run: Option<RunId>,
        /// Remove every entry of this player instead
        #[arg(long, group = "what", value_name = "NAME")]
        #[arg(value_parser = |text: &str| Name::try_from(text.to_owned()))]
        player: Option<Name>,
    },
    /// Copy a SQLite database to a new file, even while it is being served
    Backup { file: PathBuf },
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8470")]
    pub listen: SocketAddr,
    /// Take each client's address from the end of X-Forwarded-For
    #[arg(long)]
    pub behind_proxy: bool,
    /// Serve the web build in this folder at /play/, whenever it is there
    #[arg(long, value_name = "FOLDER")]
    pub web: Option<PathBuf>,
    /// Rank the built-in bot's runs
    #[arg(long)]
    pub allow_bots: bool,
    /// How many runs this copy verifies at once; with 0 it leaves them to other copies
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub workers: u8,
    /// How long a run waits for a copy that died while verifying it
    #[arg(long, value_name = "S", default_value_t = 15, value_parser = value_parser!(u16).range(1..))]
    pub lease_seconds: u16,
    /// Start the calendar at this Unix time, to rehearse the end of a day
    #[arg(long, value_name = "SECONDS")]
    pub pretend_time: Option<u32>,
    #[command(flatten)]
    pub verifier: VerifierOptions,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "The verifier")]
pub struct VerifierOptions {
    /// The keepsake program [default: beside this one, or in the project's target folder]
    #[arg(long, value_name = "FILE")]
    pub keepsake: Option<PathBuf>,
    /// The folder that holds the game's data/ [default: at or above this folder or this program]
    #[arg(long, value_name = "FOLDER")]
    pub project: Option<PathBuf>,
    /// An earlier release's keepsake and data/, whose runs are ranked up to that day; can be repeated
    #[arg(long, value_name = "LAST_DAY=FOLDER")]
    pub earlier: Vec<EarlierOption>,
    /// The most time for one run
    #[arg(long, value_name = "S", default_value_t = 120, value_parser = value_parser!(u16).range(1..))]
    pub verify_seconds: u16,
    /// The most memory for one run, on Linux
    #[arg(long, value_name = "MB", default_value = "1024")]
    pub verify_megabytes: NonZeroU32,
}

#[derive(Clone)]
pub struct EarlierOption {
    pub last_day: Day,
    pub folder: PathBuf,
}

impl FromStr for EarlierOption {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write a day and a folder, as in 2026-12-25=/opt/keepsake-0.1";
        let (day, folder) = text.split_once('=').ok_or(ADVICE)?;
        Ok(Self {
            last_day: day.to_owned().try_into().or(Err(ADVICE))?,
            folder: folder.into(),
        })
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Runs that may wait to be verified
    #[arg(long, value_name = "N", default_value = "1000")]
    pub queue: NonZeroU32,
    /// New runs from one player
    #[arg(long, value_name = "N", default_value = "30")]
    pub runs_per_hour: NonZeroU32,
    /// Replays from one address, whatever becomes of them
    #[arg(long, value_name = "N", default_value = "30")]
    pub uploads_per_minute: NonZeroU32,
    /// New players and new names from one address
    #[arg(long, value_name = "N", default_value = "20")]
    pub names_per_hour: NonZeroU32,
    /// Searches for part of a name from one address
    #[arg(long, value_name = "N", default_value = "60")]
    pub searches_per_minute: NonZeroU32,
    /// Requests from one address, apart from those for the web build
    #[arg(long, value_name = "N", default_value = "600")]
    pub requests_per_minute: NonZeroU32,
}
