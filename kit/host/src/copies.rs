//! One id for each file, even after a file has been copied together with its `.meta` file.
//!
//! The engine gives a shared id to whichever file it sees last, so every reference to the original
//! could come to mean the copy.

use fyrox::asset::io::FsResourceIo;
use fyrox::asset::registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry};
use fyrox::asset::{manager::ResourceManager, metadata::ResourceMetadata};
use fyrox::core::futures::executor::block_on;
use fyrox::core::{Uuid, append_extension, log::Log, parking_lot::Mutex, replace_slashes};
use rules::files::listing;
use rules::run::StateHash;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const DATA: &str = "data";

fn meta_of(file: &Path) -> PathBuf {
    append_extension(file, ResourceMetadata::EXTENSION)
}

/// The assets in `data/`, by the id in their `.meta` files.
#[derive(Default)]
struct Assets {
    by_id: BTreeMap<Uuid, Vec<PathBuf>>,
    /// Their `.meta` files are missing or damaged.
    without_id: Vec<PathBuf>,
}

impl Assets {
    fn find(resources: &ResourceManager) -> Self {
        let loaders = resources.state().loaders.clone();
        let (mut assets, mut seen) = (Self::default(), HashSet::new());
        let mut folders = vec![PathBuf::from(DATA)];
        while let Some(folder) = folders.pop() {
            // A link to a folder makes no copy of it.
            if !seen.insert(folder.canonicalize().ok()) {
                continue;
            }
            for path in listing(&folder).into_iter().map(replace_slashes) {
                if loaders.lock().is_supported_resource(&path) && path.is_file() {
                    let meta = meta_of(&path);
                    match block_on(ResourceMetadata::load_from_file_async(&meta, &FsResourceIo)) {
                        Ok(meta) => assets.by_id.entry(meta.resource_id).or_default().push(path),
                        Err(_) => assets.without_id.push(path),
                    }
                } else if path.extension() != Some(ResourceMetadata::EXTENSION.as_ref())
                    && path.is_dir()
                {
                    folders.push(path);
                }
            }
        }
        assets
    }
}

/// Where each id was when the engine last looked, in this program or in an earlier one.
fn last_known(resources: &ResourceManager) -> RegistryContainer {
    let registry = resources.state().resource_registry.clone();
    let held = registry.lock().inner().clone();
    if !held.is_empty() {
        return held;
    }
    let file = Path::new(ResourceRegistry::DEFAULT_PATH);
    block_on(RegistryContainer::load_from_file(file, &FsResourceIo)).unwrap_or_default()
}

/// Of files that share an id, the original is the one that was known to have it. Failing that, it
/// is the one that the others are named after, as `coin (2).rgs` is after `coin.rgs`, or the oldest.
fn original_first(files: &mut [PathBuf], known: Option<&PathBuf>) {
    let stem = |file: &Path| {
        let stem = file.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    };
    let stems: Vec<_> = files.iter().map(|file| stem(file)).collect();
    files.sort_by_cached_key(|file| {
        let own = stem(file);
        let is_derived = (stems.iter()).any(|other| *other != own && own.contains(other));
        let facts = meta_of(file).metadata().ok();
        let made = facts.and_then(|facts| facts.created().or(facts.modified()).ok());
        (Some(file) != known, is_derived, made, file.clone())
    });
}

/// The editor and a running game may both notice a copy, so they must come to the same id.
fn id_for(copy: &Path, shared: Uuid) -> Uuid {
    let written = copy.metadata().and_then(|facts| facts.modified()).ok();
    let half = |half| StateHash::of(format!("{half} {shared} {copy:?} {written:?}").as_bytes()).0;
    Uuid::from_u64_pair(half(0), half(1))
}

fn id_in(registry: &RegistryContainer, file: &Path) -> Option<Uuid> {
    let mut entries = registry.iter();
    entries.find_map(|(id, known)| (known == file).then_some(*id))
}

/// Leaves one file for each id.
fn part(assets: &mut Assets, resources: &ResourceManager) {
    let shared = assets.by_id.iter().filter(|(_, files)| files.len() > 1);
    let shared: Vec<Uuid> = shared.map(|(id, _)| *id).collect();
    if shared.is_empty() {
        return;
    }
    let (known, disk) = (last_known(resources), resources.resource_io());
    for id in shared {
        let files = assets.by_id.entry(id).or_default();
        original_first(files, known.get(&id));
        for copy in files.split_off(1) {
            // A file that was copied over another takes that one's place.
            let mut own = id_in(&known, &copy).unwrap_or(id);
            while assets.by_id.contains_key(&own) {
                own = id_for(&copy, own);
            }
            // It may be a link to the original's.
            let meta = meta_of(&copy);
            let written = (disk.delete_file_sync(&meta))
                .and_then(|()| ResourceMetadata { resource_id: own }.save_sync(&meta, &*disk));
            Log::verify_message(written, format!("{} needs a new id", copy.display()));
            assets.by_id.insert(own, vec![copy]);
        }
    }
}

/// Gives each copy in `data/` that has its original's id a `.meta` file of its own.
pub fn give_copies_ids(resources: &ResourceManager) {
    // A program may start many engines at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    part(&mut Assets::find(resources), resources);
}

/// Brings a running engine's list of files up to date. Unlike the engine's own search, it keeps the
/// id that a file already goes by, and leaves alone a `.meta` file that cannot be read just now.
pub fn renew_registry(resources: &ResourceManager) {
    let (mut assets, known) = (Assets::find(resources), last_known(resources));
    part(&mut assets, resources);
    let files = assets.by_id.into_iter();
    let mut renewed: RegistryContainer = files
        .filter_map(|(id, mut files)| Some((id, files.pop()?)))
        .collect();
    for file in assets.without_id {
        let id = id_in(&known, &file).filter(|id| !renewed.contains_key(id));
        let (resource_id, meta) = (id.unwrap_or_else(Uuid::new_v4), meta_of(&file));
        if !meta.exists() {
            Log::verify(ResourceMetadata { resource_id }.save_sync(&meta, &FsResourceIo));
        }
        renewed.insert(resource_id, file);
    }
    let registry = resources.state().resource_registry.clone();
    registry.lock().modify().set_container(renewed);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn original(files: &[&str], known: Option<&str>) -> PathBuf {
        let mut files: Vec<_> = files.iter().map(PathBuf::from).collect();
        original_first(&mut files, known.map(PathBuf::from).as_ref());
        files.remove(0)
    }

    #[test]
    fn the_original_is_the_known_file_or_the_one_that_the_copy_is_named_after() {
        let named_after = ["Copy of coin.rgs", "coin (2).rgs", "coin.rgs"];
        assert_eq!(original(&named_after, None), Path::new("coin.rgs"));
        let shortened = ["coin.rgs", "gold_coin.rgs"];
        assert_eq!(
            original(&shortened, Some(shortened[1])),
            Path::new(shortened[1])
        );
    }
}
