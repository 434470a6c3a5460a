//! Playing a run through the real game: `keepsake verify`, in a child process.

mod child;
mod finding;
mod releases;

pub use finding::{Finding, finding};
pub use releases::{EarlierRelease, Releases, project};

use child::Bounds;
use dungeon_rules::board::{DAILY_LEVEL, setup_of};
use gauntlet_rules::descent;
use rules::day::Day;
use rules::input::Input;
use rules::leaderboard::{BoardId, MAX_RUN_TICKS, RankedBy, Verification};
use rules::replay::{Change, Log, Record, Replay, ReplayLevel};
use rules::run::{Outcome, RunResult, Setup, StateHash};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};
use tokio::process::Command;

/// The child gets no other variable, so it never sees the database's password.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"];

#[derive(Clone)]
pub struct Verifier {
    program: PathBuf,
    project: PathBuf,
    bounds: Bounds,
}

/// Why the verifier said neither yes nor no.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    CannotStart(#[from] io::Error),
    #[error("it took over {} s", .0.as_secs())]
    TooSlow(Duration),
    #[error("it gave no result ({status}) {complaint}")]
    NoResult {
        status: std::process::ExitStatus,
        complaint: String,
    },
}

impl Verifier {
    pub fn program(&self) -> &Path {
        &self.program
    }

    pub async fn play(&self, replay: &[u8]) -> Result<Verification, Failure> {
        let home = rules::files::ScratchFolder::new()?;
        let file = home.path().join("run.replay");
        fs::write(&file, replay)?;
        let mut command = Command::new(&self.program);
        let variables = PASSED_ON.map(|name| Some((name, env::var_os(name)?)));
        (command.args(["verify", "--json"]).arg(&file))
            .current_dir(&self.project)
            .env_clear()
            .envs(variables.into_iter().flatten())
            .env("KEEPSAKE_HOME", home.path());
        let output = child::run(command, self.bounds).await?;
        let output = output.ok_or(Failure::TooSlow(self.bounds.time))?;
        let said = serde_json::from_slice::<Verification>(&output.stdout);
        match (output.status.code(), said) {
            (Some(0), Ok(said)) => Ok(said),
            (Some(1), Ok(said)) => Ok(Verification {
                verified: false,
                ..said
            }),
            _ => Err(Failure::NoResult {
                status: output.status,
                // It can quote the replay, which must not be able to forge a line of the log.
                complaint: (String::from_utf8_lossy(&output.stderr)
                    .trim()
                    .chars()
                    .take(500))
                .map(|letter| if letter.is_control() { ' ' } else { letter })
                .collect(),
            }),
        }
    }

    /// Whether it can play one idle tick of the dungeon. If not, the fault is no run's.
    pub async fn check(&self) -> Result<(), Failure> {
        let board = BoardId {
            day: Day::today(),
            difficulty: Default::default(),
            players: Default::default(),
            by: RankedBy::Time,
        };
        self.idle(board, None).await.map(drop)
    }

    /// What differs between this release and a run's own, without playing the run.
    pub async fn changes_since(&self, board: BoardId, file: &[u8]) -> Result<Vec<Change>, Failure> {
        let record = Replay::from_bytes(file, MAX_RUN_TICKS)
            .ok()
            .and_then(|it| it.record);
        let record = record.map(|record| {
            Box::new(Record {
                log: Log::default(),
                ..*record
            })
        });
        Ok(self.idle(board, record).await?.changed)
    }

    async fn idle(
        &self,
        board: BoardId,
        record: Option<Box<Record>>,
    ) -> Result<Verification, Failure> {
        let (level, setup) = match board.by {
            RankedBy::Time => (DAILY_LEVEL, setup_of(board)),
            RankedBy::Depth => (descent::LEVEL, Setup::of_seed(board.day.seed())),
        };
        let level = level.to_owned().try_into().map_err(io::Error::other)?;
        let idle = Replay {
            level: ReplayLevel::Named(level),
            setup,
            result: RunResult {
                outcome: Outcome::Timeout,
                ticks: 1,
                score: 0,
                deaths: 0,
                state_hash: StateHash(0),
            },
            inputs: vec![(1, Input::default())].into(),
            record,
        };
        self.play(&idle.to_bytes().map_err(io::Error::other)?).await
    }
}
