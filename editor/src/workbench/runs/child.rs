//! A `keepsake` started by the editor, through the build profile, so that it has the latest scripts.

use crate::wake::Waker;
use anyhow::Context;
use fyrox::core::log::Log;
use fyroxed_base::Editor;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;
use tools::job::News;

pub enum Word {
    News(Box<News>),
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
    error: Option<String>,
    waker: Waker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    First,
    /// `cargo run` builds whatever is missing by itself.
    Skip,
}

fn listen(pipe: Option<impl Read + Send + 'static>, words: Sender<Word>, waker: Waker) {
    std::thread::spawn(move || {
        for line in pipe
            .into_iter()
            .flat_map(|pipe| BufReader::new(pipe).lines())
            .map_while(Result::ok)
        {
            _ = words.send(serde_json::from_str(&line).map_or(Word::Remark(line), Word::News));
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
        let mut next: VecDeque<_> = builds
            .map(|command| command.make_command())
            .chain([run])
            .collect();
        let (process, words) = spawn(next.pop_front().context("there is nothing to run")?, waker)?;
        Ok(Self {
            process,
            next,
            words,
            error: None,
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
                    let complaint = line
                        .strip_prefix("keepsake: ")
                        .or(line.starts_with("error").then_some(line));
                    self.error = self.error.take().or(complaint.map(Into::into));
                    if self.error.is_some() {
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
            return Some(Err(self.error.take().unwrap_or(status.to_string())));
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
