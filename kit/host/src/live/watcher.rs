//! Noticing saves, and reading the files on a thread of their own.

use crate::project_files::lies_in_clutter;
use crate::versions::Bytes;
use anyhow::Context;
use fyrox::asset::loader::ResourceLoadersContainer;
use fyrox::core::{log::Log, parking_lot::Mutex};
use loaders::is_whole;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use rules::files::{listing, read_limited};
use rules::level::{LEVELS_FOLDER, MAX_LEVEL_BYTES};
use rules::perk::PERK_EXTENSION;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

const DATA: &str = "data";

/// A program may save a file in several steps, or several files at once.
const QUIET_TIME: Duration = Duration::from_millis(25);
/// A file that is written without end must not hold back the others.
const LONGEST_WAIT: Duration = Duration::from_millis(150);

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    /// The game reads levels itself, and knows which version it plays.
    Level,
    /// It reads perks too, and knows which scripts it has for them.
    Perk,
    /// A `.meta` file, which gives the file beside it its id.
    Id,
    Whole(Bytes),
    Broken(String),
    Gone,
}

pub struct DataWatcher {
    changes: Receiver<Vec<(PathBuf, Change)>>,
    _watcher: RecommendedWatcher,
}

impl DataWatcher {
    /// Also gives the files as they are now.
    pub fn start(
        level: Option<&Path>,
        loaders: Arc<Mutex<ResourceLoadersContainer>>,
    ) -> anyhow::Result<(Self, HashMap<PathBuf, Bytes>)> {
        let (sender, touched) = channel();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<Event>| match event {
                Ok(event) if event.need_rescan() => _ = sender.send(None),
                Ok(event) if !matches!(event.kind, EventKind::Access(_)) => {
                    for path in event.paths {
                        _ = sender.send(Some(path));
                    }
                }
                _ => {}
            })?;
        let reader = Reader {
            data: Path::new(DATA).canonicalize()?,
            level: level.and_then(|level| Some((real_path(level)?, level.into()))),
            loaders,
        };
        watcher
            .watch(&reader.data, RecursiveMode::Recursive)
            .with_context(|| format!("cannot watch {DATA}"))?;
        // A watch on the file itself would end at the first save by renaming.
        if let Some(folder) = reader.level.as_ref().and_then(|(real, _)| real.parent())
            && !folder.starts_with(&reader.data)
        {
            Log::verify(watcher.watch(folder, RecursiveMode::NonRecursive));
        }

        let files = reader.read_all([None]).into_iter();
        let files = files.filter_map(|(file, change)| match change {
            Change::Whole(bytes) => Some((file, bytes)),
            _ => None,
        });
        let (sender, changes) = channel();
        std::thread::spawn(move || {
            while let Ok(first) = touched.recv() {
                let (started, mut paths) = (Instant::now(), BTreeSet::from([first]));
                while started.elapsed() < LONGEST_WAIT
                    && let Ok(path) = touched.recv_timeout(QUIET_TIME)
                {
                    paths.insert(path);
                }
                _ = sender.send(reader.read_all(paths));
            }
        });
        let watcher = Self {
            changes,
            _watcher: watcher,
        };
        Ok((watcher, files.collect()))
    }

    /// Oldest first, with paths as the game knows them.
    pub fn take_changes(&self) -> Vec<(PathBuf, Change)> {
        self.changes.try_iter().flatten().collect()
    }
}

/// The file itself need not be there yet.
fn real_path(file: &Path) -> Option<PathBuf> {
    let by_folder = || {
        let folder = std::path::absolute(file)
            .ok()?
            .parent()?
            .canonicalize()
            .ok()?;
        Some(folder.join(file.file_name()?))
    };
    file.canonicalize().ok().or_else(by_folder)
}

struct Reader {
    data: PathBuf,
    /// Its real path, and the one that the game has for it.
    level: Option<(PathBuf, PathBuf)>,
    loaders: Arc<Mutex<ResourceLoadersContainer>>,
}

impl Reader {
    /// `None` stands for every file.
    fn read_all(&self, paths: impl IntoIterator<Item = Option<PathBuf>>) -> Vec<(PathBuf, Change)> {
        let mut files = BTreeSet::new();
        for path in paths {
            match (path, &self.level) {
                (Some(path), Some((real, level))) if path == *real => {
                    _ = files.insert(level.clone())
                }
                (Some(path), _) => {
                    if let Ok(inside) = path.strip_prefix(&self.data)
                        && !lies_in_clutter(&path, &self.data)
                    {
                        add_files(Path::new(DATA).join(inside), &mut files);
                    }
                }
                (None, level) => {
                    add_files(DATA.into(), &mut files);
                    files.extend(level.iter().map(|(_, level)| level.clone()));
                }
            }
        }
        let read = |file: PathBuf| self.read(&file).map(|change| (file, change));
        files.into_iter().filter_map(read).collect()
    }

    fn read(&self, file: &Path) -> Option<Change> {
        let extension = file.extension().unwrap_or_default();
        if self.level.as_ref().is_some_and(|(_, level)| level == file)
            || file.starts_with(LEVELS_FOLDER) && extension == "rgs"
        {
            return Some(Change::Level);
        }
        if extension == PERK_EXTENSION {
            return Some(Change::Perk);
        }
        if extension == "meta" {
            return Some(Change::Id);
        }
        if extension != "options" && !self.loaders.lock().is_supported_resource(file) {
            return None;
        }
        if !file.is_file() {
            return Some(Change::Gone);
        }
        Some(match read_limited(file, MAX_LEVEL_BYTES) {
            Ok(bytes) if is_whole(file, &bytes) => Change::Whole(bytes.into()),
            Ok(_) => Change::Broken("it is cut off or damaged".into()),
            Err(error) => Change::Broken(error.to_string()),
        })
    }
}

/// A folder that is moved or copied in may be full before it is watched.
fn add_files(path: PathBuf, files: &mut BTreeSet<PathBuf>) {
    // A link may lead in a circle.
    let is_folder = path.is_dir() && (!path.is_symlink() || path == Path::new(DATA));
    if !is_folder {
        files.insert(path);
    } else {
        for entry in listing(&path) {
            add_files(entry, files);
        }
    }
}
