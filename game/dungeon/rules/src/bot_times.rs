//! The bots' own times, which an empty board shows. `keepsake bot-times` plays and stores them, so
//! that a browser and a server need no bot.

use rules::day::Day;
use rules::files::{read_limited, without_bom, write_atomically};
use rules::leaderboard::BoardId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;

/// From the project's root.
pub const BOT_TIMES_FILE: &str = "data/rooms/bot_times.json";
const VERSION: u32 = 1;
/// A day takes about 300 bytes.
const MAX_BYTES: u64 = 4 << 20;
const BOTS: [&str; 2] = ["Bot that never slips", "Bot with human reflexes"];

#[derive(Debug, thiserror::Error)]
pub enum BotTimesError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged ({0}); delete it, and run `keepsake bot-times`")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this Keepsake reads version {VERSION}")]
    UnknownVersion(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotTimes {
    version: u32,
    /// The first day of each of the schedule's periods. Only days of one period are alike.
    pub periods: Vec<Day>,
    /// For each day, the ticks of both bots on boards such as `normal/1`.
    days: BTreeMap<Day, BTreeMap<String, [u32; 2]>>,
}

fn name_of(board: BoardId) -> String {
    format!("{}/{}", board.difficulty.name(), board.players.get())
}

impl BotTimes {
    /// With no file, there are none.
    pub fn read(file: &Path) -> Result<Self, BotTimesError> {
        let bytes = match read_limited(file, MAX_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes?,
        };
        let times: Self = serde_json::from_slice(without_bom(&bytes))?;
        match times.version {
            VERSION => Ok(times),
            other => Err(BotTimesError::UnknownVersion(other)),
        }
    }

    /// Each day gets a line.
    pub fn write(mut self, file: &Path) -> Result<(), BotTimesError> {
        self.version = VERSION;
        let text = serde_json::to_string(&self)?.replace("},\"", "},\n\"") + "\n";
        Ok(write_atomically(file, text.as_bytes())?)
    }

    /// The ticks are those of the bot that never slips, and of the one with human reflexes.
    pub fn note(&mut self, board: BoardId, ticks: [u32; 2]) {
        let boards = self.days.entry(board.day).or_default();
        boards.insert(name_of(board), ticks);
    }

    /// For days whose dungeons are no longer those that were played.
    pub fn forget_from(&mut self, first: Day) {
        self.days.retain(|&day, _| day < first);
    }

    /// Each bot's name and ticks, fastest first. On a day that they have not played, those are their
    /// medians over the days of its period that they have, and the names say so.
    pub fn to_beat(&self, board: BoardId) -> Vec<(String, u32)> {
        if !board.by.is_time() {
            return Vec::new();
        }
        let period = |day: Day| self.periods.partition_point(|&from| from <= day);
        let name = name_of(board);
        let own = self.days.get(&board.day).and_then(|it| it.get(&name));
        let alike = (self.days.iter()).filter(|(day, _)| period(**day) == period(board.day));
        let alike = Vec::from_iter(alike.filter_map(|(_, boards)| boards.get(&name)));
        let time = |(bot, title): (usize, &str)| match own {
            Some(ticks) => Some((title.to_owned(), ticks[bot])),
            None => {
                let mut ticks = Vec::from_iter(alike.iter().map(|it| it[bot]));
                ticks.sort_unstable();
                Some((
                    format!("{title}, on other days"),
                    *ticks.get(ticks.len() / 2)?,
                ))
            }
        };
        let mut times = Vec::from_iter(BOTS.into_iter().enumerate().filter_map(time));
        times.sort_by_key(|&(_, ticks)| ticks);
        times
    }
}
