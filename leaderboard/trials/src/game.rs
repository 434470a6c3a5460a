//! The real `keepsake` program.

use anyhow::{Context, Result, ensure};
use rules::leaderboard::Verification;
use rules::replay::Replay;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

#[derive(Clone)]
pub struct Game {
    pub program: PathBuf,
    pub project: PathBuf,
}

impl Game {
    /// The one that `KEEPSAKE_TEST_GAME` names. Its data is this checkout's, or that of
    /// `KEEPSAKE_TEST_PROJECT`.
    pub fn from_environment() -> Result<Self> {
        let program = env::var_os("KEEPSAKE_TEST_GAME")
            .context("KEEPSAKE_TEST_GAME must name the keepsake program; ./dev sets it")?;
        let checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        Ok(Self {
            program: path::absolute(program)?,
            project: env::var_os("KEEPSAKE_TEST_PROJECT").map_or_else(checkout, Into::into),
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.project);
        command
    }

    /// The file of the built-in bot's run, alone on normal.
    pub fn bots_clear(&self, day: &str) -> Result<Vec<u8>> {
        self.bots_run(&["dungeon", "--date", day])
    }

    /// The same with any arguments of `simulate`.
    pub fn bots_run(&self, what: &[&str]) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("bot.replay");
        let arguments = [&["simulate"], what, &["--record"]].concat();
        let output = self.command().args(arguments).arg(&file).output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(std::fs::read(file)?)
    }

    pub fn verify(&self, replay: &Replay) -> Result<Verification> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("run.replay");
        replay.write(&file)?;
        let output = self
            .command()
            .args(["verify", "--json"])
            .arg(&file)
            .output()?;
        serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }
}
