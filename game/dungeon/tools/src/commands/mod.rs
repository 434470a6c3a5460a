//! The dungeon on the command line.

mod planning;
mod proving;
mod puzzles;
mod scheduling;
mod timing;

pub use proving::SUBJECTS;

use check::command::{Console, PartyArgs, Perform, RunOptions, SeedArgs, Verdict};
use clap::{Arg, ArgMatches, Subcommand, value_parser};
use dungeon_rules::plan::RoomId;
use dungeon_rules::{Loadout, Outing};
use rules::day::{Day, todays_seed};
use std::path::PathBuf;

#[derive(Debug, Subcommand)]
pub enum DungeonCommand {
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
    /// Have the bots play the dungeon's days, and store their times for empty boards to show
    BotTimes {
        /// The first day [default: today]
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = day)]
        from: Option<Day>,
        /// How many days; each has twelve boards, unless a party or a difficulty is given
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
        days: u16,
        #[command(flatten)]
        party: PartyArgs,
    },
    /// Solve block puzzles, or show or rebuild the dungeon's library of them
    #[command(subcommand)]
    Puzzles(puzzles::Puzzles),
}

fn day(text: &str) -> Result<Day, &'static str> {
    let day = text.parse().ok().map(rules::day::seed_of);
    (day.and_then(Day::of_seed)).ok_or("give a date from 2020 on, such as 2027-01-31")
}

impl Perform for DungeonCommand {
    fn perform(self, console: &Console) -> anyhow::Result<Verdict> {
        match self {
            Self::Dungeon { seed, map } => {
                let seed = seed.given().unwrap_or_else(todays_seed);
                planning::dungeon(console, seed, map.as_deref())
            }
            Self::Schedule { from } => scheduling::schedule(console, from),
            Self::BotTimes { from, days, party } => {
                timing::bot_times(console, from.unwrap_or_else(Day::today), days, party)
            }
            Self::Puzzles(command) => puzzles::run(console, command),
        }
    }
}

const ROOM: &str = "room";

pub struct PartyAndRoom;

impl RunOptions for PartyAndRoom {
    fn arguments(&self) -> Vec<Arg> {
        let room = Arg::new(ROOM).long(ROOM).value_name("ID");
        let help = "Play only this room of a dungeon; `keepsake dungeon` lists them";
        vec![room.value_parser(value_parser!(u8)).help(help)]
    }

    fn loadout(&self, party: PartyArgs, given: &ArgMatches) -> rules::loadout::Loadout {
        let room = given.get_one(ROOM).copied().map(RoomId);
        rules::loadout::Loadout::of(&Loadout {
            outing: room.map_or(Outing::Whole, Outing::Room),
            party: party.players.unwrap_or_default(),
            difficulty: party.difficulty.unwrap_or_default(),
            resume: None,
        })
    }
}
