//! Giving the running game each file as it is saved.
//!
//! The engine's own reloading takes half-written files and rewrites running scenes. So a new
//! version is loaded on the side, and takes the old one's place only if that works.

mod check;
mod swap;
mod watcher;

use crate::project_files::{Access, ProjectFiles};
use crate::versions::{Bytes, Versions};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::Engine;
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use shell::SharedFileNews;
use sim::problem::FileProblem;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use swap::Swap;
use watcher::{Change, DataWatcher};

/// The plugin that does so. It must come before the game's.
#[derive(Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct LiveFiles {
    watcher: DataWatcher,
    versions: Arc<Versions>,
    news: SharedFileNews,
    /// Saves that have not been tried yet.
    waiting: BTreeMap<PathBuf, Bytes>,
    /// Saves that did not load, perhaps only for want of a file that is still to come.
    refused: BTreeMap<PathBuf, Bytes>,
}

impl LiveFiles {
    /// Watches `data/`, and `level` wherever it is. On an error, the engine is left as it was.
    pub fn start(
        engine: &Engine,
        level: Option<&Path>,
        news: SharedFileNews,
    ) -> anyhow::Result<Self> {
        let loaders = engine.resource_manager.state().loaders.clone();
        let (watcher, files) = DataWatcher::start(level, loaders)?;
        let versions = Arc::new(Versions::new(files));
        let files = ProjectFiles {
            access: Access::ReadWrite,
            versions: Some(versions.clone()),
        };
        (engine.resource_manager.state()).set_resource_io(Arc::new(files));
        Ok(Self {
            watcher,
            versions,
            news,
            waiting: BTreeMap::new(),
            refused: BTreeMap::new(),
        })
    }

    fn note(&mut self, file: PathBuf, change: Change, swap: &Swap) {
        self.waiting.remove(&file);
        self.refused.remove(&file);
        let mut news = self.news.lock();
        match change {
            Change::Level => news.concerns_levels = true,
            Change::Perk => news.concerns_perks = true,
            Change::Id => {
                if let Some(unloaded) = swap.register(&file) {
                    news.concerns_levels = true;
                    let bytes = self.versions.get(&unloaded);
                    if let Some(bytes) = bytes.filter(|_| !self.refused.contains_key(&unloaded)) {
                        self.waiting.entry(unloaded).or_insert(bytes);
                    }
                }
            }
            Change::Whole(bytes) if self.versions.get(&file).as_ref() != Some(&bytes) => {
                self.waiting.insert(file, bytes);
            }
            Change::Whole(_) | Change::Gone => news.note_whole(&file),
            Change::Broken(cause) => {
                self.versions.shield(&file);
                news.note_broken(FileProblem::new(file, cause));
            }
        }
    }

    /// Gives whether any was taken.
    fn try_waiting(&mut self, swap: &mut Swap) -> bool {
        let holds_prefabs = self.news.lock().holds_prefabs;
        let (held, due) = std::mem::take(&mut self.waiting)
            .into_iter()
            .partition(|(file, _)| holds_prefabs && swap.is_prefab_in_use(file));
        self.waiting = held;
        let mut took_any = false;
        for (file, bytes) in due {
            let outcome = (self.versions).try_out(&file, bytes.clone(), || swap.reload(&file));
            let mut news = self.news.lock();
            match outcome {
                Ok(reloaded) => {
                    news.note_whole(&file);
                    news.reloaded.extend(reloaded);
                    took_any = true;
                }
                Err(cause) => {
                    news.note_broken(FileProblem::new(&file, cause));
                    self.refused.insert(file, bytes);
                }
            }
        }
        took_any
    }
}

impl Plugin for LiveFiles {
    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        let changes = self.watcher.take_changes();
        if changes.is_empty() && self.waiting.is_empty() {
            return Ok(());
        }
        let has_new_id = changes.iter().any(|(_, change)| *change == Change::Id);
        if has_new_id {
            crate::copies::give_copies_ids(context.resource_manager);
        }
        let mut swap = Swap::new(&mut context);
        for (file, change) in changes {
            self.note(file, change, &swap);
        }
        if has_new_id {
            self.waiting.append(&mut self.refused);
        }
        while self.try_waiting(&mut swap) {
            self.waiting.append(&mut self.refused);
        }
        Ok(())
    }
}

impl fmt::Debug for LiveFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LiveFiles")
    }
}

impl Visit for LiveFiles {
    fn visit(&mut self, _name: &str, _visitor: &mut Visitor) -> VisitResult {
        Ok(())
    }
}
