//! A replay's file, in each version of its format.

use super::log::Steps;
use super::tape::Columns;
use super::{Log, MAX_TICKS, Record, Replay, ReplayLevel, Tape, packing};
use crate::files;
use crate::run::{RunResult, Setup, StateHash};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::io;
use std::path::{Path, PathBuf};

pub const REPLAY_VERSION: u32 = 2;

/// The largest replay file that is read.
pub const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// The inputs or the path may unpack to so many bytes for each tick that a run may last, and
/// some to spare. Four players who changed everything on every tick would need 100.
const UNPACKED_BYTES_PER_TICK: usize = 160;
const UNPACKED_BYTES_SPARE: usize = 4096;
const MOST_UNPACKED_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged or not a replay ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this Keepsake reads up to {REPLAY_VERSION}")]
    UnknownVersion(u32),
    #[error("it lasts {0} ticks, which is over the limit ({MAX_TICKS} for a file)")]
    TooLong(u64),
    #[error("it is damaged (its checksum does not match its contents)")]
    Checksum,
    #[error("it is damaged (its {0} cannot be unpacked)")]
    Packing(&'static str),
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ReplayError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Deserialize)]
struct Header {
    keepsake_replay: u32,
    checksum: Option<StateHash>,
}

#[derive(Deserialize)]
struct Version1 {
    level: ReplayLevel,
    setup: Setup,
    result: RunResult,
    inputs: Tape,
}

#[derive(Serialize)]
struct Version2 {
    keepsake_replay: u32,
    checksum: StateHash,
    #[serde(flatten)]
    run: Run,
}

/// The parts of a [`Run`] as they are written, so that a checksum still holds after a later
/// release has added a field to one of them.
#[derive(Deserialize)]
struct Texts<'a> {
    #[serde(borrow)]
    level: &'a RawValue,
    setup: &'a RawValue,
    result: &'a RawValue,
    record: &'a RawValue,
    inputs: &'a RawValue,
    path: &'a RawValue,
}

fn checksum(json: &[u8]) -> Result<StateHash, Cause> {
    let it: Texts = serde_json::from_slice(json)?;
    let parts = [it.level, it.setup, it.result, it.record, it.inputs, it.path];
    Ok(StateHash::of(
        parts.map(RawValue::get).join("\n").as_bytes(),
    ))
}

#[derive(Serialize, Deserialize)]
struct Run {
    level: ReplayLevel,
    setup: Setup,
    result: RunResult,
    /// With an empty path.
    record: Option<Box<Record>>,
    inputs: String,
    path: String,
}

impl Replay {
    pub fn read(path: &Path) -> Result<Self, ReplayError> {
        let read = || Self::from_bytes(&files::read_limited(path, MAX_REPLAY_BYTES)?, MAX_TICKS);
        read().map_err(|cause| ReplayError {
            path: path.into(),
            cause,
        })
    }

    pub fn write(&self, path: &Path) -> Result<(), ReplayError> {
        let write = || Ok(files::write_atomically(path, &self.to_bytes()?)?);
        write().map_err(|cause| ReplayError {
            path: path.into(),
            cause,
        })
    }

    /// Refuses a run of over `longest` ticks before it is unpacked.
    pub fn from_bytes(bytes: &[u8], longest: u32) -> Result<Self, Cause> {
        let bytes = files::without_bom(bytes);
        let header: Header = serde_json::from_slice(bytes)?;
        match header.keepsake_replay {
            1 => {
                let old: Version1 = serde_json::from_slice(bytes)?;
                ensure_short(old.inputs.ticks().max(old.result.ticks.into()), longest)?;
                Ok(Self {
                    level: old.level,
                    setup: old.setup,
                    result: old.result,
                    inputs: old.inputs,
                    record: None,
                })
            }
            2 => {
                if header.checksum != Some(checksum(bytes)?) {
                    return Err(Cause::Checksum);
                }
                serde_json::from_slice::<Run>(bytes)?.unpack(longest)
            }
            version => Err(Cause::UnknownVersion(version)),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Cause> {
        let mut record = self.record.clone();
        let path = record.as_mut().map(|it| std::mem::take(&mut it.log.path));
        let run = Run {
            level: self.level.clone(),
            setup: self.setup.clone(),
            result: self.result,
            record,
            inputs: packing::pack(&Columns::of(&self.inputs))?,
            path: packing::pack(&Steps::of(&path.unwrap_or_default()))?,
        };
        Ok(serde_json::to_vec(&Version2 {
            keepsake_replay: REPLAY_VERSION,
            checksum: checksum(&serde_json::to_vec(&run)?)?,
            run,
        })?)
    }
}

fn ensure_short(ticks: u64, longest: u32) -> Result<(), Cause> {
    match ticks > longest.into() {
        true => Err(Cause::TooLong(ticks)),
        false => Ok(()),
    }
}

impl Run {
    fn unpack(mut self, longest: u32) -> Result<Replay, Cause> {
        ensure_short(self.result.ticks.into(), longest)?;
        let limit = (longest as usize * UNPACKED_BYTES_PER_TICK + UNPACKED_BYTES_SPARE)
            .min(MOST_UNPACKED_BYTES);
        let inputs = packing::unpack::<Columns>(&self.inputs, limit);
        let inputs = inputs.ok_or(Cause::Packing("inputs"))?;
        ensure_short(inputs.ticks(), longest)?;
        if let Some(Record {
            log: Log { path, .. },
            ..
        }) = self.record.as_deref_mut()
        {
            let steps = packing::unpack::<Steps>(&self.path, limit);
            let steps = steps.ok_or(Cause::Packing("path"))?;
            ensure_short(steps.ticks(), longest)?;
            *path = steps.path();
        }
        Ok(Replay {
            level: self.level,
            setup: self.setup,
            result: self.result,
            inputs: inputs.tape().ok_or(Cause::Packing("inputs"))?,
            record: self.record,
        })
    }
}
