//! Which rooms, enemies and block puzzles the daily dungeon has, from which day on.
//!
//! The schedule carries a copy of each room and library that it lists. So whatever becomes of
//! their files, a day that has begun is built from what it began with.

use super::charter::{CHARTER_FILE, Charter, plan_under};
use super::layout::Entry;
use super::plan::Plan;
use rules::day::Day;
use rules::files::{read_limited, without_bom, write_atomically};
use rules::level::AssetId;
use rules::replay::PackedLevel;
use rules::run::StateHash;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;

/// From the project's root.
pub const SCHEDULE_FILE: &str = "data/rooms/schedule.json";
/// Version 2 has charters.
const SCHEDULE_VERSION: u32 = 2;
/// A room takes about 12 KB.
const MAX_SCHEDULE_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ScheduleError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged ({0}); restore it from version control")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this Keepsake reads up to {SCHEDULE_VERSION}")]
    UnknownVersion(u32),
    #[error("its dates are not in order; restore it from version control")]
    OutOfOrder,
    #[error("{0} has begun, so it cannot change; choose a later day")]
    Begun(Day),
}

/// One version of a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// With the names that its files had, which it goes on drawing its lots with.
    pub entry: Entry,
    pub digest: StateHash,
}

/// All that a dungeon is drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    pub rooms: Vec<Room>,
    /// What each style's waves are made of, in its kit's order. A style goes by its file.
    pub enemies: BTreeMap<String, Vec<AssetId>>,
    /// The digest of the block library.
    pub library: StateHash,
    /// Without one, its days have no boons, no twist and no challenge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charter: Option<Charter>,
}

impl Stock {
    pub fn entries(&self) -> Vec<Entry> {
        self.rooms.iter().map(|room| room.entry.clone()).collect()
    }

    fn digests(&self) -> impl Iterator<Item = StateHash> {
        (self.rooms.iter().map(|room| room.digest)).chain([self.library])
    }

    /// A few words on each thing that differs, such as `data/rooms/cave/lake.rgs is new`.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let by_file = |stock: &Self| -> BTreeMap<_, _> {
            let rooms = stock.rooms.iter().cloned();
            rooms.map(|room| (room.entry.file.clone(), room)).collect()
        };
        let (now, then) = (by_file(self), by_file(earlier));
        let changed = now.iter().filter_map(|(file, room)| match then.get(file) {
            None => Some(format!("{file} is new")),
            Some(old) => (old != room).then(|| format!("{file} has changed")),
        });
        let gone = then.keys().filter(|file| !now.contains_key(*file));
        let kits = (self.enemies.iter())
            .filter(|(style, enemies)| earlier.enemies.get(*style) != Some(enemies));
        changed
            .chain(gone.map(|file| format!("{file} is gone")))
            .chain(kits.map(|(style, _)| format!("{style} has other enemies")))
            .chain(
                (self.library != earlier.library).then(|| "the block library has changed".into()),
            )
            .chain((self.charter != earlier.charter).then(|| format!("{CHARTER_FILE} has changed")))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    /// It lasts until the next period begins.
    pub from: Day,
    pub stock: Stock,
}

/// The period that a seed's day is in. A seed that is no date has none.
pub fn period_of<T>(periods: &[T], from: impl Fn(&T) -> Day, seed: Seed) -> Option<&T> {
    let day = Day::of_seed(seed)?;
    periods.iter().rfind(|period| from(period) <= day)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    version: u32,
    /// The earliest first.
    periods: Vec<Period>,
    /// Each file that a period lists, by its digest.
    copies: BTreeMap<StateHash, PackedLevel>,
}

impl Schedule {
    /// With no file, it is empty.
    pub fn read(file: &Path) -> Result<Self, ScheduleError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let bytes = match read_limited(file, MAX_SCHEDULE_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes?,
        };
        let Header { version } = serde_json::from_slice(without_bom(&bytes))?;
        if !(1..=SCHEDULE_VERSION).contains(&version) {
            return Err(ScheduleError::UnknownVersion(version));
        }
        let schedule: Self = serde_json::from_slice(without_bom(&bytes))?;
        match schedule.periods.is_sorted_by(|a, b| a.from < b.from) {
            true => Ok(schedule),
            false => Err(ScheduleError::OutOfOrder),
        }
    }

    pub fn write(&self, file: &Path) -> Result<(), ScheduleError> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        Ok(write_atomically(file, text.as_bytes())?)
    }

    pub fn periods(&self) -> &[Period] {
        &self.periods
    }

    pub fn stock_of(&self, seed: Seed) -> Option<&Stock> {
        period_of(&self.periods, |period| period.from, seed).map(|period| &period.stock)
    }

    pub fn charter_of(&self, seed: Seed) -> Option<&Charter> {
        self.stock_of(seed)?.charter.as_ref()
    }

    pub fn plan_of(&self, seed: Seed) -> Plan {
        plan_under(self.charter_of(seed), seed)
    }

    /// `None` if it is missing or damaged.
    pub fn copy_of(&self, digest: StateHash) -> Option<Vec<u8>> {
        let bytes = self.copies.get(&digest)?.unpack();
        bytes.filter(|bytes| StateHash::of_text(bytes) == digest)
    }

    /// Makes `period` the last, in place of any that would have begun with it or later. `files` are
    /// the contents of its rooms and its library. Only the first may begin before tomorrow.
    pub fn add(
        &mut self,
        period: Period,
        files: &[Vec<u8>],
        today: Day,
    ) -> Result<(), ScheduleError> {
        if period.from <= today && !self.periods.is_empty() {
            return Err(ScheduleError::Begun(period.from));
        }
        self.version = SCHEDULE_VERSION;
        self.periods.retain(|earlier| earlier.from < period.from);
        if self.periods.last().map(|last| &last.stock) != Some(&period.stock) {
            self.periods.push(period);
        }
        let mut known = std::mem::take(&mut self.copies);
        for bytes in files {
            (known.entry(StateHash::of_text(bytes))).or_insert_with(|| PackedLevel::pack(bytes));
        }
        let listed = self.periods.iter().flat_map(|it| it.stock.digests());
        self.copies = listed
            .filter_map(|digest| known.remove_entry(&digest))
            .collect();
        Ok(())
    }
}
