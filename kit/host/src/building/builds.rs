//! Keeping the scripts' library up to date, and for the editor the game's program too.

use super::cargo::{Ground, Readiness, forget_cargo};
use super::progress::Progress;
use super::sources::{Saved, SourceWatcher};
use super::workspace::{SharedBuilds, TunedProgram, Workspace};
use fyrox::core::{log::Log, parking_lot::Mutex};
use shell::{BuildStatus, SharedBuildStatus};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

/// The build profile in `settings.ron` that [`Builds::game`] stands in for.
pub const TUNING_PROFILE: &str = "Play and tune";

/// Names a library that has just been built, so that a program can open without waiting for cargo.
pub const LIBRARY_VARIABLE: &str = "KEEPSAKE_LIBRARY";

/// How soon a build in the background gives way to a save.
const GLANCE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It takes the scripts from the library, so any build of the program will do.
    Play,
    /// Bots run the program's own scripts, so it must be up to date.
    Check,
}

/// Takes each build of the library, changed or not.
pub type Built = Box<dyn FnMut(&Path) -> anyhow::Result<()> + Send>;

struct Files {
    library: PathBuf,
    program: Readiness<PathBuf>,
    last_program: Option<PathBuf>,
}

type Listener = Box<dyn Fn() + Send>;

/// How the builds stand.
#[derive(Clone)]
pub struct Builds {
    pub(crate) status: SharedBuildStatus,
    files: Arc<Mutex<Files>>,
    listener: Arc<Mutex<Option<Listener>>>,
}

impl Builds {
    /// Returns once `built` has taken the first library. A thread then builds it again at each save,
    /// and afterwards the program that is named.
    pub(crate) fn start(program: Option<TunedProgram>, built: Built) -> anyhow::Result<Self> {
        let builds = Self {
            status: Arc::default(),
            listener: Arc::default(),
            files: Arc::new(Mutex::new(Files {
                library: PathBuf::new(),
                program: Readiness::Building(Progress::default()),
                last_program: None,
            })),
        };
        let mut builder = Builder {
            builds: builds.clone(),
            watcher: SourceWatcher::start()?,
            workspace: None,
            first: None,
            built,
        };
        let given = std::env::var_os(LIBRARY_VARIABLE).map(PathBuf::from);
        match &given {
            Some(library) => builder.hand_over(library)?,
            None => _ = builder.build_library()?,
        }
        std::thread::spawn(move || {
            // A file may have been saved since that library was built.
            if given.is_some() {
                builder.renew_library();
            }
            builder.follow_saves(program);
        });
        Ok(builds)
    }

    /// That of the library.
    pub fn status(&self) -> BuildStatus {
        self.status.lock().clone()
    }

    /// `listener` is called on another thread.
    pub fn on_change(&self, listener: impl Fn() + Send + 'static) {
        *self.listener.lock() = Some(Box::new(listener));
    }

    /// The `keepsake` program with the latest scripts. It never waits.
    pub fn game(&self, purpose: Purpose) -> Readiness<Command> {
        match self.status() {
            BuildStatus::UpToDate => {}
            BuildStatus::Building { done, total } => {
                return Readiness::Building(Progress { done, total });
            }
            BuildStatus::Failed(cause) | BuildStatus::NeedsRestart(cause) => {
                return Readiness::Failed(cause);
            }
        }
        let files = self.files.lock();
        let program = match (&files.program, &files.last_program, purpose) {
            (Readiness::Ready(program), ..) | (_, Some(program), Purpose::Play) => program,
            (Readiness::Building(progress), ..) => return Readiness::Building(*progress),
            (Readiness::Failed(cause), ..) => return Readiness::Failed(cause.clone()),
        };
        let mut command = Command::new(program);
        forget_cargo(command.env(LIBRARY_VARIABLE, &files.library));
        Readiness::Ready(command)
    }

    fn tell(&self) {
        self.listener.lock().iter().for_each(|listener| listener());
    }

    fn set_status(&self, status: BuildStatus) {
        if std::mem::replace(&mut *self.status.lock(), status.clone()) != status {
            self.tell();
        }
    }

    fn set_program(&self, program: Readiness<PathBuf>) {
        let mut files = self.files.lock();
        if let Readiness::Ready(file) = &program {
            files.last_program = Some(file.clone());
        }
        if files.program != program {
            files.program = program;
            drop(files);
            self.tell();
        }
    }
}

struct Builder {
    builds: Builds,
    watcher: SourceWatcher,
    /// `None` when it has to be read again.
    workspace: Option<Workspace>,
    /// What this program has of the crates that it shares with the library.
    first: Option<SharedBuilds>,
    built: Built,
}

impl Builder {
    fn hand_over(&mut self, library: &Path) -> anyhow::Result<()> {
        (self.built)(library)?;
        self.builds.files.lock().library = library.into();
        Ok(())
    }

    /// Gives the shared crates that have changed. If there are any, the library is not used.
    fn build_library(&mut self) -> anyhow::Result<Vec<String>> {
        let workspace = match &mut self.workspace {
            Some(workspace) => workspace,
            unread => unread.insert(Workspace::read()?),
        };
        self.watcher.watch(&workspace.watched)?;
        let mut build = workspace.build_library()?;
        let library = build.finish(|Progress { done, total }| {
            if total > 0 {
                self.builds
                    .set_status(BuildStatus::Building { done, total });
            }
        })?;
        let now = workspace.shared_builds(&build);
        let first = self.first.get_or_insert_with(|| now.clone());
        let changed = now
            .into_iter()
            .filter(|(name, files)| first.get(name) != Some(files));
        let changed: Vec<_> = changed.map(|(name, _)| name).collect();
        if changed.is_empty() {
            self.hand_over(&library)?;
            self.builds.set_status(BuildStatus::UpToDate);
        }
        Ok(changed)
    }

    fn renew_library(&mut self) {
        match self.build_library() {
            Ok(changed) if changed.is_empty() => {}
            Ok(changed) => {
                let advice = format!(
                    "Restart to go on tuning: this program shares {} with the scripts, and that has changed.",
                    changed.join(", ")
                );
                Log::warn(&advice);
                eprintln!("{advice}");
                self.builds.set_status(BuildStatus::NeedsRestart(advice));
            }
            Err(error) => {
                Log::err(format!("The scripts did not build: {error:#}"));
                self.builds
                    .set_status(BuildStatus::Failed(format!("{error:#}")));
            }
        }
    }

    /// Gives up at a save, since it would keep the library waiting for cargo's lock.
    fn build_program(&self, program: TunedProgram) -> anyhow::Result<Option<Saved>> {
        let (Some(workspace), BuildStatus::UpToDate) = (&self.workspace, self.builds.status())
        else {
            return Ok(None);
        };
        let mut build = workspace.build_in(Ground::Back, program)?;
        loop {
            if let Some(saved) = self.watcher.wait(Duration::ZERO) {
                return Ok(Some(saved));
            }
            let readiness = build.wait(GLANCE);
            let has_ended = !matches!(readiness, Readiness::Building(_));
            self.builds.set_program(readiness);
            if has_ended {
                return Ok(None);
            }
        }
    }

    fn follow_saves(&mut self, program: Option<TunedProgram>) {
        loop {
            let interruption = program.map_or(Ok(None), |program| self.build_program(program));
            let interruption = interruption.unwrap_or_else(|error| {
                self.builds
                    .set_program(Readiness::Failed(format!("{error:#}")));
                None
            });
            let Some(saved) = interruption.or_else(|| self.watcher.wait(Duration::MAX)) else {
                return;
            };
            if saved == Saved::Manifest {
                self.workspace = None;
            }
            self.builds
                .set_status(BuildStatus::Building { done: 0, total: 0 });
            self.builds
                .set_program(Readiness::Building(Progress::default()));
            self.renew_library();
        }
    }
}
