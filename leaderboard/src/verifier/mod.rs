//! Playing a run through the real game: `keepsake verify`, in a child process.

mod child;
mod verdict;

pub use verdict::verdict;

use crate::options::VerifierOptions;
use anyhow::{Context, bail, ensure};
use child::Bounds;
use rules::day::Day;
use rules::input::Input;
use rules::leaderboard::{BoardId, DAILY_LEVEL, Verification};
use rules::replay::{Replay, ReplayLevel};
use rules::run::{Outcome, RunResult, StateHash};
use std::path::{self, Path, PathBuf};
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
    pub fn find(options: &VerifierOptions) -> anyhow::Result<Self> {
        let own = env::current_exe().unwrap_or_default();
        let project = find_project(options.project.as_deref(), &own)?;
        let name = format!("keepsake{}", env::consts::EXE_SUFFIX);
        let beside = own.with_file_name(&name);
        let built = ["release", "debug"].map(|it| project.join("target").join(it).join(&name));
        let program = match &options.keepsake {
            Some(given) => path::absolute(given)?,
            None if beside.is_file() => beside,
            None => built.into_iter().find(|it| it.is_file()).unwrap_or(beside),
        };
        Ok(Self {
            program,
            project,
            bounds: Bounds {
                time: Duration::from_secs(options.verify_seconds.into()),
                bytes: u64::from(options.verify_megabytes.get()) << 20,
            },
        })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub async fn play(&self, replay: &[u8]) -> Result<Verification, Failure> {
        let home = tempfile::tempdir()?;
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
        };
        let level = DAILY_LEVEL
            .to_owned()
            .try_into()
            .map_err(io::Error::other)?;
        let idle = Replay {
            level: ReplayLevel::Named(level),
            setup: board.setup(),
            result: RunResult {
                outcome: Outcome::Timeout,
                ticks: 1,
                score: 0,
                deaths: 0,
                state_hash: StateHash(0),
            },
            inputs: vec![(1, Input::default())].into(),
            record: None,
        };
        let file = idle.to_bytes().map_err(io::Error::other)?;
        self.play(&file).await.map(drop)
    }
}

/// The game looks further if its working directory is no project, so this one must be.
fn find_project(given: Option<&Path>, own_program: &Path) -> anyhow::Result<PathBuf> {
    let is_project = |folder: &Path| folder.join("data/palette.png").is_file();
    if let Some(given) = given {
        ensure!(
            is_project(given),
            "{}: it does not hold Keepsake's data folder",
            given.display()
        );
        return Ok(path::absolute(given)?);
    }
    let here = env::current_dir().context("the working directory cannot be read")?;
    let starts = [&here, own_program, Path::new(env!("CARGO_MANIFEST_DIR"))];
    match starts
        .into_iter()
        .flat_map(Path::ancestors)
        .find(|it| is_project(it))
    {
        Some(project) => Ok(project.into()),
        None => bail!("Keepsake's data folder was not found; say where it is with --project"),
    }
}
