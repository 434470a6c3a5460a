//! Noticing that a source file has been saved.

use anyhow::Context;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use rules::files::is_clutter;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// An editor may save a file in several steps. Cargo's own start leaves time for slower ones.
const QUIET_TIME: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Saved {
    Code,
    /// So the crates may be other ones now.
    Manifest,
}

fn saved(file: &Path) -> Option<Saved> {
    match file.extension()?.to_str()? {
        _ if is_clutter(file) => None,
        "rs" => Some(Saved::Code),
        _ => file.ends_with("Cargo.toml").then_some(Saved::Manifest),
    }
}

pub struct SourceWatcher {
    saves: Receiver<Saved>,
    watcher: RecommendedWatcher,
    crates: HashSet<PathBuf>,
}

impl SourceWatcher {
    /// It watches the workspace's own manifest.
    pub fn start() -> anyhow::Result<Self> {
        let (sender, saves) = channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The compiler's own reading is reported too.
            if let Ok(event) = event
                && !matches!(event.kind, EventKind::Access(_))
                && let Some(saved) = event.paths.iter().filter_map(|file| saved(file)).max()
            {
                _ = sender.send(saved);
            }
        })?;
        watcher.watch(".".as_ref(), RecursiveMode::NonRecursive)?;
        let crates = HashSet::new();
        Ok(Self {
            saves,
            watcher,
            crates,
        })
    }

    /// A crate's folder may hold other crates, which are left alone.
    pub fn watch(&mut self, crates: &[PathBuf]) -> anyhow::Result<()> {
        for folder in crates {
            if !self.crates.contains(folder) {
                (self.watcher.watch(folder, RecursiveMode::NonRecursive))
                    .and_then(|()| {
                        (self.watcher).watch(&folder.join("src"), RecursiveMode::Recursive)
                    })
                    .with_context(|| format!("cannot watch {}", folder.display()))?;
                self.crates.insert(folder.clone());
            }
        }
        Ok(())
    }

    /// What has been saved since the last call, or is within `patience`.
    pub fn wait(&self, patience: Duration) -> Option<Saved> {
        let first = self.saves.recv_timeout(patience).ok()?;
        let rest = std::iter::from_fn(|| self.saves.recv_timeout(QUIET_TIME).ok());
        rest.chain([first]).max()
    }
}
