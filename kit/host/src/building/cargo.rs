//! One run of cargo.

use super::progress::Progress;
use anyhow::Context;
use serde::Deserialize;
use std::env::consts::DLL_SUFFIX;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Readiness<T> {
    Building(Progress),
    Ready(T),
    /// With the first error, in one line.
    Failed(String),
}

/// Takes away what `cargo run` has told this program of its own crate. Some build scripts watch those
/// variables, so a cargo that inherited them would build their crates again, and all above.
pub fn forget_cargo(command: &mut Command) {
    const STARTS: [&str; 7] = [
        "CARGO_MANIFEST_",
        "CARGO_PKG_",
        "CARGO_BIN_",
        "CARGO_CRATE_NAME",
        "CARGO_PRIMARY_PACKAGE",
        "CARGO_TARGET_TMPDIR",
        "OUT_DIR",
    ];
    for (name, _) in std::env::vars_os() {
        if (STARTS.iter()).any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
            command.env_remove(name);
        }
    }
}

pub(super) fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    forget_cargo(cargo.arg(subcommand).stdin(Stdio::null()));
    if subcommand != "metadata" {
        cargo.args(["--message-format", "json"]);
    }
    cargo
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Report {
    CompilerArtifact(Artifact),
    CompilerMessage {
        message: Message,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub(super) struct Artifact {
    #[serde(default)]
    pub manifest_path: PathBuf,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    #[serde(default)]
    target: Target,
    executable: Option<PathBuf>,
    #[serde(default)]
    fresh: bool,
}

#[derive(Default, Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    rendered: Option<String>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
}

impl Message {
    fn in_one_line(&self) -> String {
        match self.spans.iter().find(|span| span.is_primary) {
            Some(span) => format!("{}:{}: {}", span.file_name, span.line_start, self.message),
            None => self.message.clone(),
        }
    }
}

/// Whether anybody waits for a build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// It shows its progress in the terminal, and ends with it on Ctrl+C.
    Fore,
    /// It prints only errors, and can be stopped at once with all its compilers.
    Back,
}

/// Cargo at work on one program or library. It is stopped when this is dropped.
pub struct Build {
    cargo: Child,
    ground: Ground,
    lines: Receiver<String>,
    progress: Progress,
    built: u32,
    first_error: Option<String>,
    outcome: Option<Result<PathBuf, String>>,
    pub(super) artifacts: Vec<Artifact>,
}

/// Cargo ends each picture of its progress bar with a carriage return.
fn listen(pipe: Option<impl Read + Send + 'static>, ends: &'static [u8], lines: Sender<String>) {
    let Some(mut pipe) = pipe.map(BufReader::new) else {
        return;
    };
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while let Ok(bytes @ [_, ..]) = pipe.fill_buf() {
            let end = bytes.iter().position(|byte| ends.contains(byte));
            line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            let used = end.map_or(bytes.len(), |end| end + 1);
            pipe.consume(used);
            if end.is_some() {
                _ = lines.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into());
            }
        }
    });
}

impl Build {
    /// The game with its data packed in, as `./dev package` builds it.
    pub fn of_export() -> anyhow::Result<Self> {
        let mut cargo = cargo("build");
        cargo.args(["--package", "executor", "--bin", "executor"]);
        cargo.args(["--features", "packed-data"]);
        cargo.args(["--config", "packaging/profile.toml"]);
        Self::start(cargo, Ground::Back)
    }

    pub(super) fn start(mut cargo: Command, ground: Ground) -> anyhow::Result<Self> {
        cargo.env("CARGO_TERM_COLOR", "never");
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "always");
        cargo.env("CARGO_TERM_PROGRESS_WIDTH", "100");
        cargo.env("CARGO_TERM_QUIET", "false");
        #[cfg(unix)]
        if ground == Ground::Back {
            std::os::unix::process::CommandExt::process_group(&mut cargo, 0);
        }
        let started = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut cargo = started.context("cargo cannot be started")?;
        let (sender, lines) = channel();
        listen(cargo.stdout.take(), b"\n", sender.clone());
        listen(cargo.stderr.take(), b"\r\n", sender);
        Ok(Self {
            cargo,
            ground,
            lines,
            progress: Progress::default(),
            built: 0,
            first_error: None,
            outcome: None,
            artifacts: Vec::new(),
        })
    }

    /// Gives the file once it is there. The compiler's messages go to the terminal in full.
    pub fn poll(&mut self) -> Readiness<PathBuf> {
        self.wait(Duration::ZERO)
    }

    /// Tells `watch` of its progress until it has ended.
    pub fn finish(&mut self, mut watch: impl FnMut(Progress)) -> anyhow::Result<PathBuf> {
        loop {
            match self.wait(Duration::from_secs(1)) {
                Readiness::Building(progress) => watch(progress),
                Readiness::Ready(file) => return Ok(file),
                Readiness::Failed(error) => anyhow::bail!(error),
            }
        }
    }

    /// Returns early if cargo has anything to say.
    pub(super) fn wait(&mut self, mut patience: Duration) -> Readiness<PathBuf> {
        loop {
            match self.outcome.clone() {
                Some(Ok(file)) => return Readiness::Ready(file),
                Some(Err(error)) => return Readiness::Failed(error),
                None => {}
            }
            match self.lines.recv_timeout(std::mem::take(&mut patience)) {
                Ok(line) => self.hear(&line),
                Err(RecvTimeoutError::Timeout) => return Readiness::Building(self.progress),
                Err(RecvTimeoutError::Disconnected) => {
                    let error = self.first_error.take();
                    self.end(Err(error.unwrap_or_else(|| "cargo failed".into())));
                }
            }
        }
    }

    fn hear(&mut self, line: &str) {
        const CHATTER: [&str; 3] = ["Compiling ", "Finished ", "Building "];
        if let Some(all) = Progress::in_bar(line) {
            let progress = Progress {
                done: self.built,
                total: self.built + all.total.saturating_sub(all.done),
            };
            if std::mem::replace(&mut self.progress, progress) != progress
                && self.ground == Ground::Fore
            {
                progress.print();
            }
            return;
        }
        match serde_json::from_str(line) {
            Ok(Report::CompilerArtifact(artifact)) => self.take(artifact),
            Ok(Report::CompilerMessage { message }) => {
                let is_error = message.level == "error";
                if is_error {
                    (self.first_error).get_or_insert_with(|| message.in_one_line());
                }
                if is_error || self.ground == Ground::Fore {
                    Progress::erase();
                    eprint!("{}", message.rendered.unwrap_or_default());
                }
            }
            Ok(Report::Other) => {}
            Err(_) => {
                let words = line.trim_start().trim_start_matches("\x1b[K").trim_start();
                if let Some(error) = words.strip_prefix("error: ") {
                    self.first_error.get_or_insert_with(|| error.into());
                }
                let is_chatter = CHATTER.iter().any(|start| words.starts_with(start));
                let is_wanted = self.ground == Ground::Fore || self.first_error.is_some();
                if is_wanted && !is_chatter && !words.is_empty() {
                    Progress::erase();
                    eprintln!("{line}");
                }
            }
        }
    }

    /// What was asked for comes last, and can be used while cargo is still tidying up.
    fn take(&mut self, artifact: Artifact) {
        let is_library = artifact.target.kind == ["cdylib"];
        let mut files = artifact.filenames.iter();
        let library = files.find(|file| is_library && file.to_string_lossy().ends_with(DLL_SUFFIX));
        let file = library.or(artifact.executable.as_ref()).cloned();
        self.built += u32::from(!artifact.fresh);
        self.artifacts.push(artifact);
        if let Some(file) = file {
            self.end(Ok(file));
        }
    }

    fn end(&mut self, outcome: Result<PathBuf, String>) {
        self.outcome = Some(outcome);
        if self.ground == Ground::Fore {
            self.progress.print_end();
        }
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        if self.outcome.is_none() {
            #[cfg(unix)]
            if let (Ground::Back, Ok(group)) = (self.ground, self.cargo.id().try_into()) {
                // SAFETY: it takes no pointers, and the group is that of a child not yet waited for.
                unsafe { libc::killpg(group, libc::SIGKILL) };
            }
            _ = self.cargo.kill();
        }
        _ = self.cargo.wait();
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    fn saying(script: &str) -> Build {
        let mut cargo = Command::new("sh");
        cargo.args(["-c", script]);
        Build::start(cargo, Ground::Back).unwrap()
    }

    #[test]
    fn only_crates_that_need_building_are_counted() {
        let mut build = saying("sleep 100");
        build.hear(r#"{"reason":"compiler-artifact","fresh":true}"#);
        build.hear(r#"{"reason":"compiler-artifact","fresh":false}"#);
        build.hear("  Building [===> ] 498/500: maze");
        assert_eq!(
            build.poll(),
            Readiness::Building(Progress { done: 1, total: 3 })
        );
    }

    #[test]
    fn a_failure_gives_the_first_error_even_if_it_is_cargos_own() {
        let mut build = saying(r"printf 'Building [>] 1/2\rerror: no manifest\nerror: two\n' >&2");
        assert_eq!(build.finish(drop).unwrap_err().to_string(), "no manifest");
    }

    #[test]
    fn a_child_cargo_hears_nothing_of_the_crate_that_started_it() {
        let cargo = cargo("build");
        let removed = |name| {
            cargo
                .get_envs()
                .any(|it| it == (std::ffi::OsStr::new(name), None))
        };
        assert!(removed("CARGO_MANIFEST_DIR") && removed("CARGO_PKG_NAME"));
        assert!(!removed("CARGO_TARGET_DIR") && !removed("CARGO_HOME"));
    }
}
