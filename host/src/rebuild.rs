//! Building the game's library, and noticing when that is needed.

use anyhow::{Context, anyhow};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use serde_json::Value;
use std::env::consts::DLL_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// The sources that go into the library.
const SOURCES: [&str; 2] = ["game/src", "rules/src"];

/// An editor may save a file in several steps.
const QUIET_TIME: Duration = Duration::from_millis(40);

/// Builds the library and gives its file. The compiler's messages go to the terminal in full, and
/// the error is the first of them in one line.
pub fn build_library() -> anyhow::Result<PathBuf> {
    let cargo = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let output = Command::new(cargo)
        .args([
            "build",
            "--quiet",
            "--package",
            "game-dylib",
            "--message-format",
            "json",
        ])
        // Unoptimised scripts build several times faster, and still run well at 60 ticks a second.
        .args(["--config", "profile.dev.package.game.opt-level=0"])
        .args(["--config", "profile.dev.package.game-dylib.opt-level=0"])
        // The standard library's own checks would be compiled into every generic function.
        .args([
            "--config",
            "profile.dev.package.game.debug-assertions=false",
        ])
        // With fewer, units are merged, and a small edit rebuilds more of them.
        .args(["--config", "profile.dev.package.game.codegen-units=2048"])
        .stderr(Stdio::inherit())
        .output()
        .context("cargo cannot be started")?;
    let (mut library, mut first_error) = (None, None);
    for report in serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten()
    {
        let message = &report["message"];
        if let Some(rendered) = message["rendered"].as_str() {
            eprint!("{rendered}");
        }
        if message["level"] == "error" {
            first_error.get_or_insert_with(|| in_one_line(message));
        }
        if report["target"]["kind"][0] == "cdylib" {
            let files = report["filenames"].as_array().into_iter().flatten();
            library = files
                .filter_map(Value::as_str)
                .find(|file| file.ends_with(DLL_SUFFIX))
                .map(PathBuf::from);
        }
    }
    library
        .filter(|_| output.status.success())
        .ok_or_else(|| anyhow!(first_error.unwrap_or_else(|| "cargo failed".into())))
}

fn in_one_line(message: &Value) -> String {
    let text = message["message"].as_str().unwrap_or_default();
    match message["spans"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|span| span["is_primary"] == true)
    {
        Some(span) => format!(
            "{}:{}: {text}",
            span["file_name"].as_str().unwrap_or_default(),
            span["line_start"]
        ),
        None => text.into(),
    }
}

pub struct SourceWatcher {
    saves: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl SourceWatcher {
    pub fn start() -> anyhow::Result<Self> {
        let (sender, saves) = channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            // The compiler's own reading is reported too.
            if !matches!(event.kind, EventKind::Access(_))
                && event
                    .paths
                    .iter()
                    .any(|path| path.extension() == Some("rs".as_ref()))
            {
                _ = sender.send(());
            }
        })?;
        for folder in SOURCES {
            watcher
                .watch(Path::new(folder), RecursiveMode::Recursive)
                .with_context(|| format!("cannot watch {folder}"))?;
        }
        Ok(Self {
            saves,
            _watcher: watcher,
        })
    }

    /// Returns once a source file has been saved since the last call.
    pub fn wait_for_save(&self) {
        _ = self.saves.recv();
        while self.saves.recv_timeout(QUIET_TIME).is_ok() {}
    }
}
