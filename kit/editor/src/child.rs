//! `keepsake` as a child of the editor, with the latest scripts. It may have to be built first.
//! One of the project's shell scripts can be run in the same way.

use crate::wake::Waker;
use anyhow::Context;
use check::job::News;
use fyrox::core::log::Log;
use fyroxed_base::Editor;
use host::{Builds, Progress, Purpose, Readiness};
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

pub enum Word {
    News(Box<News>),
    /// With the first error, if it failed.
    Ended(Result<(), String>),
}

/// Starts children.
pub struct Launcher {
    pub waker: Waker,
    /// `Some` in an editor that reloads the scripts, which keeps the game built.
    pub builds: Option<Builds>,
}

impl Launcher {
    pub fn start(
        &self,
        editor: &Editor,
        purpose: Purpose,
        arguments: Vec<OsString>,
    ) -> anyhow::Result<Child> {
        let settings = &editor.settings.build;
        let profile = (settings.profiles.get(settings.selected_profile))
            .context("no build profile is selected")?;
        let is_kept_built =
            matches!(purpose, Purpose::Check) || profile.name == host::TUNING_PROFILE;
        let steps = match self.builds.clone().filter(|_| is_kept_built) {
            Some(builds) => [Step::Game(builds, purpose, arguments)].into(),
            None => {
                let mut run = profile.run_command.make_command();
                run.args((!profile.run_command.skip_passthrough_marker).then_some("--"))
                    .args(arguments);
                let builds = profile
                    .build_commands
                    .iter()
                    .map(|command| command.make_command());
                builds
                    .chain([run])
                    .map(|command| Step::Run(Box::new(command)))
                    .collect()
            }
        };
        Ok(Child::new(steps, self.waker.clone()))
    }
}

enum Step {
    Run(Box<Command>),
    Game(Builds, Purpose, Vec<OsString>),
}

/// It is killed when this is dropped.
pub struct Child {
    /// Each starts once the one before has succeeded. The last is the game.
    steps: VecDeque<Step>,
    process: Option<Process>,
    progress: Option<Progress>,
    chapter: Option<Chapter>,
    waker: Waker,
}

/// A shell script begins each part of its work with a line that starts so.
const HEADING: &str = "==> ";

/// What a shell script is doing, and what it has printed about that.
pub struct Chapter {
    pub heading: String,
    pub lines: Vec<String>,
}

struct Process {
    process: std::process::Child,
    lines: Receiver<String>,
    complaint: Complaint,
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
        match self.text {
            Some(_) => Log::warn(line),
            None => Log::info(line),
        }
    }
}

/// Cargo ends each state of its progress bar with a carriage return.
fn listen(pipe: Option<impl Read + Send + 'static>, lines: Sender<String>, waker: Waker) {
    std::thread::spawn(move || {
        let (mut pipe, mut line) = (pipe.map(BufReader::new), Vec::new());
        while let Some(pipe) = &mut pipe
            && let Ok(bytes @ [_, ..]) = pipe.fill_buf()
        {
            let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
            line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            let length = end.map_or(bytes.len(), |end| end + 1);
            pipe.consume(length);
            if end.is_some() {
                _ = lines.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into());
                waker.wake();
            }
        }
        _ = lines.send(String::from_utf8_lossy(&line).into());
        drop(lines);
        waker.wake();
    });
}

impl Process {
    fn spawn(command: &mut Command, waker: &Waker) -> Result<Self, String> {
        let started = (command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()))
        .spawn();
        let mut process = started.map_err(|error| {
            format!(
                "{} cannot be started: {error}",
                command.get_program().display()
            )
        })?;
        let (sender, lines) = channel();
        listen(process.stdout.take(), sender.clone(), waker.clone());
        listen(process.stderr.take(), sender, waker.clone());
        Ok(Self {
            process,
            lines,
            complaint: Complaint::default(),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A shell script leads a group, with the programs that it has started. Any other child leads none.
        #[cfg(unix)]
        if let (Ok(None), Ok(group)) = (self.process.try_wait(), self.process.id().try_into()) {
            // SAFETY: it takes no pointers, and the number is that of a child not yet waited for.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Child {
    fn new(steps: VecDeque<Step>, waker: Waker) -> Self {
        Self {
            steps,
            process: None,
            progress: None,
            chapter: None,
            waker,
        }
    }

    pub fn of_shell_script(script: &str, arguments: &[&OsStr], waker: Waker) -> Self {
        let mut bash = Command::new("bash");
        bash.arg(script).args(arguments);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut bash, 0);
        Self::new([Step::Run(Box::new(bash))].into(), waker)
    }

    pub fn chapter(&self) -> Option<&Chapter> {
        self.chapter.as_ref()
    }

    /// How far the build is, while there is one.
    pub fn building(&self) -> Option<Progress> {
        self.progress
    }

    /// Whether it has yet to start the game, or has failed before that.
    pub fn is_unbuilt(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn stop(&mut self) {
        self.process = None;
        self.steps.clear();
    }

    /// The next thing that it has to say, if there is one yet.
    pub fn hear(&mut self) -> Option<Word> {
        self.advance()
            .unwrap_or_else(|cause| Some(Word::Ended(Err(cause))))
    }

    fn advance(&mut self) -> Result<Option<Word>, String> {
        loop {
            let Some(running) = &mut self.process else {
                match self.steps.front_mut() {
                    None => return Ok(Some(Word::Ended(Ok(())))),
                    Some(Step::Run(command)) => {
                        host::forget_cargo(command);
                        command.envs([
                            ("CARGO_TERM_COLOR", "never"),
                            ("CARGO_TERM_PROGRESS_WHEN", "always"),
                            ("CARGO_TERM_PROGRESS_WIDTH", "80"),
                        ]);
                        self.process = Some(Process::spawn(command, &self.waker)?);
                    }
                    Some(Step::Game(builds, purpose, arguments)) => match builds.game(*purpose) {
                        Readiness::Ready(mut game) => {
                            self.process = Some(Process::spawn(game.args(arguments), &self.waker)?)
                        }
                        Readiness::Failed(cause) => return Err(cause),
                        Readiness::Building(progress) => {
                            self.progress = Some(progress);
                            self.waker.poll();
                            return Ok(None);
                        }
                    },
                }
                self.steps.pop_front();
                self.progress = self.is_unbuilt().then(Progress::default);
                continue;
            };
            match running.lines.try_recv() {
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => {
                    if let Ok(news) = serde_json::from_str(&line) {
                        return Ok(Some(Word::News(news)));
                    } else if let Some(progress) = Progress::in_bar(&line) {
                        self.progress = self.progress.and(Some(progress));
                    } else if let Some(progress) = Progress::in_line(&line) {
                        // The game builds its own scripts, and tells when it has done so.
                        let is_building = !self.steps.is_empty() || progress.done < progress.total;
                        self.progress = is_building.then_some(progress);
                    } else if let Some(heading) = line.strip_prefix(HEADING) {
                        let (heading, lines) = (heading.into(), Vec::new());
                        self.chapter = Some(Chapter { heading, lines });
                        self.progress = Some(Progress::default());
                    } else {
                        running.complaint.read(&line);
                        if let Some(chapter) = &mut self.chapter {
                            chapter.lines.push(line);
                        }
                    }
                }
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => match running.process.try_wait() {
                    Ok(Some(status)) if status.success() => self.process = None,
                    Ok(Some(status)) => {
                        return Err(running.complaint.text.take().unwrap_or(status.to_string()));
                    }
                    _ => {
                        self.waker.poll();
                        return Ok(None);
                    }
                },
            }
        }
    }
}
