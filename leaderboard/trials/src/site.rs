//! A database and a verifier, on which any number of servers can be started.

use crate::{Database, Engine, Game, NOON, Server, TODAY, board, made_up, report};
use anyhow::{Context, Result};
use rules::leaderboard::{MAX_RUN_TICKS, Verification};
use rules::replay::{Change, Replay};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub struct Site {
    pub database: Database,
    program: PathBuf,
    /// The stand-in's project, and the servers' temporary folder.
    folder: TempDir,
    verifier: Game,
}

impl Site {
    /// With the stand-in verifier, which refuses what it has not been told about.
    pub fn new(program: impl Into<PathBuf>, engine: Engine) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let project = folder.path().to_owned();
        fs::create_dir(project.join("answers"))?;
        fs::create_dir(project.join("data"))?;
        fs::write(project.join("data/palette.png"), "")?;
        let site = Self {
            database: Database::new(engine)?,
            program: program.into(),
            folder,
            verifier: Game {
                program: Path::new(env!("CARGO_MANIFEST_DIR")).join("stand-in"),
                project,
            },
        };
        site.differs_in(&[])?;
        Ok(site)
    }

    /// What the stand-in says has changed, of each replay that it has not been told about.
    pub fn differs_in(&self, changes: &[Change]) -> Result<()> {
        let unknown = Verification {
            verified: false,
            changed: changes.into(),
            ..report(&made_up(board(TODAY, "normal", 1)?, 1, 0)?)
        };
        Ok(fs::write(
            self.folder().join("answers/other"),
            saying(&unknown)?,
        )?)
    }

    /// The option that gives another site's server this one's verifier, as an earlier release.
    pub fn as_earlier(&self, last_day: &str) -> Result<String> {
        let program = self.folder().join("keepsake");
        #[cfg(unix)]
        if !program.exists() {
            std::os::unix::fs::symlink(&self.verifier.program, program)?;
        }
        Ok(format!("--earlier {last_day}={}", self.folder().display()))
    }

    pub fn verified_by(self, verifier: Game) -> Self {
        Self { verifier, ..self }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes the files of a web build, and gives the option that serves them.
    pub fn with_web_build(&self, files: &[(&str, &str)]) -> Result<String> {
        let web = self.folder().join("web");
        for (name, text) in files {
            let file = web.join(name);
            fs::create_dir_all(file.parent().unwrap_or(&web))?;
            fs::write(file, text)?;
        }
        Ok(format!("--web {}", web.display()))
    }

    /// The server's program, pointed at this site's database.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        (command.env("KEEPSAKE_DATABASE", &self.database.address)).env("TMPDIR", self.folder());
        command
    }

    /// `options` are divided by spaces. Unless they say otherwise it is noon, a lease is short,
    /// and there is no limit on rates to speak of.
    pub fn start(&self, options: &str) -> Result<Server> {
        let (mut command, plenty) = (self.command(), "1000000");
        let usual = [
            ("--listen", "127.0.0.1:0"),
            ("--keepsake", &*self.verifier.program.to_string_lossy()),
            ("--project", &*self.verifier.project.to_string_lossy()),
            ("--pretend-time", &NOON.to_string()),
            ("--lease-seconds", "2"),
            ("--verify-seconds", "280"),
            ("--runs-per-hour", plenty),
            ("--uploads-per-minute", plenty),
            ("--names-per-hour", plenty),
            ("--searches-per-minute", plenty),
            ("--requests-per-minute", plenty),
        ]
        .map(|(option, value)| (option, value.to_owned()));
        for (option, value) in usual.iter().filter(|(option, _)| !options.contains(option)) {
            command.args([option, value.as_str()]);
        }
        command.args(options.split_whitespace());
        Server::start(command)
    }

    /// Has the stand-in pass this replay. Returns its file, as the next two do.
    pub fn sound(&self, replay: &Replay) -> Result<Vec<u8>> {
        self.reporting(replay, &report(replay))
    }

    pub fn reporting(&self, replay: &Replay, report: &Verification) -> Result<Vec<u8>> {
        let file = replay.to_bytes()?;
        fs::write(self.answer(&file)?, saying(report)?)?;
        Ok(file)
    }

    /// Has the stand-in run these shell commands, and pass the replay if it gets through them.
    pub fn sound_after(&self, commands: &str, replay: &Replay) -> Result<Vec<u8>> {
        let file = replay.to_bytes()?;
        fs::write(
            self.answer(&file)?,
            format!("{commands}\n{}", saying(&report(replay))?),
        )?;
        Ok(file)
    }

    /// Has the stand-in pass a file just as it is.
    pub fn sound_as_sent(&self, file: &[u8]) -> Result<()> {
        let replay = Replay::from_bytes(file, MAX_RUN_TICKS)?;
        Ok(fs::write(self.answer(file)?, saying(&report(&replay))?)?)
    }

    /// The process number of each stand-in that has been given this file.
    pub fn calls(&self, file: &[u8]) -> Result<Vec<String>> {
        let calls = fs::read_to_string(self.answer(file)?.with_extension("calls"));
        Ok(calls.unwrap_or_default().lines().map(Into::into).collect())
    }

    fn answer(&self, file: &[u8]) -> Result<PathBuf> {
        let file: Value = serde_json::from_slice(file)?;
        let checksum = file["checksum"]
            .as_str()
            .context("a replay has a checksum")?;
        Ok(self.folder().join("answers").join(checksum))
    }
}

fn saying(report: &Verification) -> Result<String> {
    let (json, status) = (serde_json::to_string(report)?, u8::from(!report.verified));
    Ok(format!("cat <<'END'\n{json}\nEND\nexit {status}\n"))
}
