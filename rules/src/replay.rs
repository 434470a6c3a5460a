//! The replay file: everything needed to play a run again, and the result to expect.

use crate::files;
use crate::input::Input;
use crate::level::{LevelName, MAX_LEVEL_BYTES};
use crate::run::{RunResult, Setup};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};

pub const REPLAY_VERSION: u32 = 1;

/// The largest replay file that is read.
pub const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// The longest run that can be simulated or replayed: ten hours.
pub const MAX_TICKS: u32 = 2_160_000;

/// The level of a replay. Neither kind can make the game open a path of the replay's choosing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReplayLevel {
    /// One of the project's levels.
    Named(LevelName),
    /// A level from any other folder travels inside the replay.
    Packed(PackedLevel),
}

/// A level file, deflated and in Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PackedLevel(String);

impl PackedLevel {
    pub fn pack(level: &[u8]) -> Self {
        Self(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(level, 6)))
    }

    /// `None` if it is damaged or unpacks to more than a level may be.
    pub fn unpack(&self) -> Option<Vec<u8>> {
        let deflated = BASE64_STANDARD.decode(&self.0).ok()?;
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&deflated, MAX_LEVEL_BYTES as usize)
            .ok()
    }
}

/// A run's inputs, as pairs of a number of ticks and the input held for them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tape(Vec<(u32, Input)>);

impl Tape {
    pub fn push(&mut self, input: Input) {
        match self.0.last_mut() {
            Some((ticks, last)) if *last == input => *ticks += 1,
            _ => self.0.push((1, input)),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.0.iter().map(|&(ticks, _)| u64::from(ticks)).sum()
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.0
            .iter()
            .flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub level: ReplayLevel,
    pub setup: Setup,
    pub result: RunResult,
    pub inputs: Tape,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    keepsake_replay: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged or not a replay ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this Keepsake reads up to {REPLAY_VERSION}")]
    UnknownVersion(u32),
    #[error("it lasts {0} ticks, and the limit is {MAX_TICKS}")]
    TooLong(u64),
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ReplayError {
    pub path: PathBuf,
    pub cause: Cause,
}

impl Replay {
    pub fn read(path: &Path) -> Result<Self, ReplayError> {
        let read = || Self::parse(&files::read_limited(path, MAX_REPLAY_BYTES)?);
        read().map_err(|cause| ReplayError {
            path: path.into(),
            cause,
        })
    }

    pub fn write(&self, path: &Path) -> Result<(), ReplayError> {
        let write = || {
            let json = serde_json::to_vec(&Versioned {
                keepsake_replay: REPLAY_VERSION,
                content: self,
            })?;
            Ok(files::write_atomically(path, &json)?)
        };
        write().map_err(|cause| ReplayError {
            path: path.into(),
            cause,
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        #[derive(Deserialize)]
        struct Header {
            keepsake_replay: u32,
        }
        let bytes = files::without_bom(bytes);
        let version = serde_json::from_slice::<Header>(bytes)?.keepsake_replay;
        if version != REPLAY_VERSION {
            return Err(Cause::UnknownVersion(version));
        }
        let replay: Self = serde_json::from_slice(bytes)?;
        match replay.inputs.ticks() {
            ticks if ticks > u64::from(MAX_TICKS) => Err(Cause::TooLong(ticks)),
            _ => Ok(replay),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Outcome, StateHash};

    const VERSION_1: &str = include_str!("../tests/fixtures/replay_v1.json");

    #[test]
    fn a_version_1_replay_opens_whole() {
        let replay = Replay::parse(VERSION_1.as_bytes()).unwrap();
        assert_eq!(
            replay.level,
            ReplayLevel::Named("gauntlet/1_long_hall".to_owned().try_into().unwrap())
        );
        assert_eq!(
            (replay.setup.seed.0, replay.setup.loadout.gauntlet.boosts),
            (7, 2)
        );
        let state_hash = StateHash(0x0123_4567_89ab_cdef);
        assert_eq!(
            replay.result,
            RunResult {
                outcome: Outcome::Died,
                ticks: 3,
                score: 4,
                deaths: 1,
                state_hash
            }
        );
        let inputs: Vec<_> = replay.inputs.inputs().collect();
        assert_eq!(
            inputs,
            [
                Input::toward(1, 0),
                Input::toward(1, 0),
                Input::toward(0, -1)
            ]
        );
    }

    #[test]
    fn a_written_replay_reads_back_with_its_packed_level() {
        let mut replay = Replay::parse(VERSION_1.as_bytes()).unwrap();
        let packed = PackedLevel::pack(b"a level");
        assert_eq!(packed.unpack().unwrap(), b"a level");
        replay.level = ReplayLevel::Packed(packed);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.replay");
        replay.write(&path).unwrap();
        assert_eq!(Replay::read(&path).unwrap(), replay);
    }

    #[test]
    fn bad_replays_are_refused_with_their_cause() {
        let edited = |from, to| Replay::parse(VERSION_1.replace(from, to).as_bytes()).unwrap_err();
        assert!(matches!(
            edited("\"keepsake_replay\":1", "\"keepsake_replay\":2"),
            Cause::UnknownVersion(2)
        ));
        assert!(matches!(edited("[2,", "[4000000000,"), Cause::TooLong(_)));
        assert!(matches!(edited("gauntlet/1", "../1"), Cause::Damaged(_)));
        for length in 0..VERSION_1.trim_end().len() {
            assert!(matches!(
                Replay::parse(&VERSION_1.as_bytes()[..length]),
                Err(Cause::Damaged(_))
            ));
        }
        assert_eq!(PackedLevel("AAAA".into()).unpack(), None);
    }
}
