//! A program that the editor has started: cargo, or `keepsake` through the build profile, so that it
//! has the latest scripts.

use crate::wake::Waker;
use anyhow::Context;
use fyrox::core::log::Log;
use fyroxed_base::Editor;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;
use tools::job::News;

pub enum Word {
    News(Box<News>),
    /// A program that cargo has built, if it was asked to report in JSON.
    Built(PathBuf),
    /// A line from cargo or from the program.
    Remark(String),
    /// With the first error, if it failed.
    Ended(Result<(), String>),
}

/// It is killed when this is dropped.
pub struct Child {
    process: std::process::Child,
    /// What follows if it succeeds.
    next: VecDeque<Command>,
    words: Receiver<Word>,
    complaint: Complaint,
    waker: Waker,
}

/// The first error in what a program prints.
#[derive(Default)]
struct Complaint {
    text: Option<String>,
    /// The compiler gives an error's place on the line after it.
    awaits_place: bool,
}

impl Complaint {
    fn read(&mut self, line: &str) {
        let place = line.trim_start().strip_prefix("--> ");
        if let Some(text) = &mut self.text {
            if let (true, Some(place)) = (std::mem::take(&mut self.awaits_place), place) {
                *text = format!("{place}: {text}");
            }
        } else if line.starts_with("error") {
            (self.text, self.awaits_place) = (Some(line.into()), true);
        } else {
            self.text = line.strip_prefix("keepsake: ").map(Into::into);
        }
    }
}

/// `None` for cargo's other reports.
fn word_in(line: String) -> Option<Word> {
    #[derive(serde::Deserialize)]
    struct CargoReport {
        executable: Option<PathBuf>,
    }
    if line.starts_with(r#"{"reason":"#) {
        let report: CargoReport = serde_json::from_str(&line).ok()?;
        return report.executable.map(Word::Built);
    }
    Some(serde_json::from_str(&line).map_or(Word::Remark(line), Word::News))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    First,
    /// `cargo run` builds whatever is missing by itself.
    Skip,
}

fn listen(pipe: Option<impl Read + Send + 'static>, words: Sender<Word>, waker: Waker) {
    std::thread::spawn(move || {
        for word in pipe
            .into_iter()
            .flat_map(|pipe| BufReader::new(pipe).lines())
            .map_while(Result::ok)
            .filter_map(word_in)
        {
            _ = words.send(word);
            waker.wake();
        }
        drop(words);
        waker.wake();
    });
}

fn spawn(
    mut command: Command,
    waker: &Waker,
) -> anyhow::Result<(std::process::Child, Receiver<Word>)> {
    let started = command
        .env("CARGO_TERM_COLOR", "never")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut process = started
        .with_context(|| format!("{} cannot be started", command.get_program().display()))?;
    let (sender, words) = channel();
    listen(process.stdout.take(), sender.clone(), waker.clone());
    listen(process.stderr.take(), sender, waker.clone());
    Ok((process, words))
}

impl Child {
    pub fn start(
        editor: &Editor,
        waker: &Waker,
        build: Build,
        arguments: &[impl AsRef<OsStr>],
    ) -> anyhow::Result<Self> {
        let settings = &editor.settings.build;
        let profile = settings
            .profiles
            .get(settings.selected_profile)
            .context("no build profile is selected")?;
        let mut run = profile.run_command.make_command();
        run.args((!profile.run_command.skip_passthrough_marker).then_some("--"))
            .args(arguments);
        let builds = profile
            .build_commands
            .iter()
            .filter(|_| build == Build::First);
        let builds = builds.map(|command| command.make_command());
        Self::running(builds.chain([run]).collect(), waker)
    }

    /// Runs each command once the one before has succeeded.
    pub fn running(mut next: VecDeque<Command>, waker: &Waker) -> anyhow::Result<Self> {
        let (process, words) = spawn(next.pop_front().context("there is nothing to run")?, waker)?;
        Ok(Self {
            process,
            next,
            words,
            complaint: Complaint::default(),
            waker: waker.clone(),
        })
    }

    pub fn is_building(&self) -> bool {
        !self.next.is_empty()
    }

    pub fn stop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }

    /// The next thing that it has to say, if there is one yet.
    pub fn hear(&mut self) -> Option<Word> {
        match self.words.try_recv() {
            Ok(word) => {
                if let Word::Remark(line) = &word {
                    self.complaint.read(line);
                    if self.complaint.text.is_some() {
                        Log::warn(line)
                    } else {
                        Log::info(line)
                    }
                }
                Some(word)
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => self.ending().map(Word::Ended),
        }
    }

    fn ending(&mut self) -> Option<Result<(), String>> {
        let Ok(Some(status)) = self.process.try_wait() else {
            self.waker.wake_after(Duration::from_millis(100));
            return None;
        };
        if !status.success() {
            return Some(Err(self
                .complaint
                .text
                .take()
                .unwrap_or(status.to_string())));
        }
        let Some(command) = self.next.pop_front() else {
            return Some(Ok(()));
        };
        match spawn(command, &self.waker) {
            Ok(started) => (self.process, self.words) = started,
            Err(error) => return Some(Err(format!("{error:#}"))),
        }
        None
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}
