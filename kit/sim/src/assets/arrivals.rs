//! What has been asked for by loading that may not wait.

use fyrox::asset::state::{LoadError, ResourceState};
use fyrox::asset::{manager::ResourceManager, untyped::UntypedResource};
use fyrox::core::{futures::FutureExt, io::FileError, parking_lot::Mutex};
use fyrox::scene::Scene;
use fyrox_ui::UserInterface;
use rules::clock::Instant;
use rules::files::fetching;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A prefab that contains itself never finishes loading.
pub(super) const LOADING_PATIENCE: Duration = Duration::from_secs(20);
pub(super) const ENDLESS: &str = "it never finishes loading";

/// Fails one that is still loading. Whatever waits for it is not woken, or a prefab that contains
/// itself would be finished as it is.
pub(super) fn give_up_on(resource: &UntypedResource) {
    let failed = ResourceState::new_load_error(PathBuf::new(), LoadError::new(ENDLESS));
    let mut header = resource.lock();
    if matches!(header.state, ResourceState::Pending { .. }) {
        // The engine panics if waiters are dropped unwoken.
        std::mem::forget(std::mem::replace(&mut header.state, failed));
    }
}

/// Something that is needed has been asked for, and has not come yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is still loading")]
pub struct StillLoading;

type Bytes = Result<Vec<u8>, FileError>;

/// Files that have been read and wait for their resources, by their contents. Reading is the
/// greater part of loading, so it is not done again.
pub(super) struct Shelf<T>(Mutex<Vec<(Vec<u8>, T)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    pub fn put(&self, bytes: &[u8], read: T) {
        self.0.lock().push((bytes.into(), read));
    }

    pub fn take(&self, bytes: &[u8]) -> Option<T> {
        let mut all = self.0.lock();
        let place = all.iter().position(|(own, _)| own == bytes)?;
        Some(all.swap_remove(place).1)
    }
}

#[derive(Default)]
struct Ledger {
    /// How often anything has been found to be still loading.
    stalls: u64,
    /// Held, so that the engine does not drop one that has come before it is asked for again.
    resources: Vec<UntypedResource>,
    files: HashMap<PathBuf, Arc<OnceLock<Bytes>>>,
    /// How many of all of those were on their way, and since when.
    progress: Option<(usize, Instant)>,
}

impl Ledger {
    fn on_their_way(&self) -> usize {
        let resources = self.resources.iter().filter(|it| it.is_loading());
        resources.count() + self.files.values().filter(|it| it.get().is_none()).count()
    }

    /// A slow line is waited for, as long as anything at all arrives.
    fn is_stuck(&mut self) -> bool {
        let left = self.on_their_way();
        self.progress.take_if(|(before, _)| *before != left);
        let (_, since) = self.progress.get_or_insert((left, Instant::now()));
        left > 0 && since.elapsed() >= LOADING_PATIENCE
    }

    fn stall(&mut self) -> StillLoading {
        self.stalls += 1;
        StillLoading
    }
}

#[derive(Default)]
pub(super) struct Arrivals {
    ledger: Mutex<Ledger>,
    pub scenes: Shelf<Scene>,
    pub screens: Shelf<UserInterface>,
}

impl Arrivals {
    pub fn stalls(&self) -> u64 {
        self.ledger.lock().stalls + fetching().misses
    }

    /// Gives up on all that is loading once nothing comes any more. The engine would hold every
    /// scene's scripts back for it.
    pub fn are_awaited(&self, resources: &ResourceManager) -> bool {
        let mut ledger = self.ledger.lock();
        // A download takes as long as the player cares to wait.
        if fetching().is_under_way {
            ledger.progress = None;
            return true;
        }
        if ledger.is_stuck() {
            let mut stuck = resources.state().resources();
            stuck.retain(UntypedResource::is_loading);
            ledger.resources.extend(stuck);
            ledger.resources.iter().for_each(give_up_on);
            for file in ledger.files.values() {
                _ = file.set(Err(FileError::Custom(ENDLESS.into())));
            }
        }
        ledger.on_their_way() > 0
    }

    /// `Ok` once each has loaded or has failed.
    pub fn expect(&self, resources: &[UntypedResource]) -> Result<(), StillLoading> {
        let (mut ledger, mut is_any_late) = (self.ledger.lock(), false);
        for resource in resources {
            is_any_late |= resource.is_loading();
            if !resource.is_ok() && !ledger.resources.contains(resource) {
                ledger.resources.push(resource.clone());
            }
        }
        if is_any_late {
            Err(ledger.stall())
        } else {
            Ok(())
        }
    }

    /// A disk answers at once.
    pub fn read(&self, resources: &ResourceManager, file: &Path) -> Result<Bytes, StillLoading> {
        let mut ledger = self.ledger.lock();
        if !ledger.files.contains_key(file) {
            let (source, path) = (resources.resource_io(), file.to_owned());
            let mut reading = Box::pin(async move { source.load_file(&path).await });
            if let Some(bytes) = reading.as_mut().now_or_never() {
                return Ok(bytes);
            }
            let slot = ledger.files.entry(file.into()).or_default().clone();
            (resources.task_pool()).spawn_task(async move { _ = slot.set(reading.await) });
        }
        Ok(match ledger.files[file].get() {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(FileError::Io(error))) => {
                Err(io::Error::new(error.kind(), error.to_string()).into())
            }
            Some(Err(FileError::Custom(reason))) => Err(FileError::Custom(reason.clone())),
            None => return Err(ledger.stall()),
        })
    }

    /// Failures are forgotten only now. Otherwise each attempt would ask for a broken file again,
    /// and find it still loading.
    pub fn let_go(&self) {
        let mut ledger = self.ledger.lock();
        for resource in ledger.resources.drain(..) {
            let state = &mut resource.lock().state;
            if matches!(state, ResourceState::LoadError { .. }) {
                *state = ResourceState::Unloaded;
            }
        }
        ledger.files.clear();
        ledger.progress = None;
        self.scenes.0.lock().clear();
        self.screens.0.lock().clear();
    }
}
