//! Paths that lead into a pack.

use super::{Listed, Pack, PackError, PackLink, archive, is_authored, is_pack};
use crate::clock::SystemTime;
use crate::files::{file_above, modified};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

type Opened = Result<Arc<Pack>, PackError>;

/// So many stay in memory.
const PACKS_HELD: usize = 6;

impl Pack {
    /// It is read again only if its file has changed, or many others have been opened since.
    pub fn open(file: &Path) -> Opened {
        static HELD: Mutex<Vec<(PathBuf, Option<SystemTime>, Opened)>> = Mutex::new(Vec::new());
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        let time = modified(file);
        let known = held.extract_if(.., |(own, ..)| own == file).next();
        let opened = match known.filter(|(_, then, _)| time.is_some() && *then == time) {
            Some((.., opened)) => opened,
            None => Self::from_bytes(&archive::bytes_of(file)?).map(Arc::new),
        };
        held.insert(0, (file.into(), time, opened.clone()));
        held.truncate(PACKS_HELD);
        opened
    }
}

/// A place in a pack, where there may or may not be a file.
#[derive(Clone, Debug)]
pub struct Inside {
    pub pack: Arc<Pack>,
    pub pack_file: PathBuf,
    pub name: String,
}

impl Inside {
    /// `None` if the path leads into no pack.
    pub fn try_of(path: &Path) -> Option<Result<Self, PackError>> {
        let pack_file = file_above(path).filter(|it| is_pack(it))?;
        let parts = path.strip_prefix(pack_file).ok()?.iter();
        let name = Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/");
        Some(Pack::open(pack_file).map(|pack| Self {
            pack,
            pack_file: pack_file.into(),
            name,
        }))
    }

    /// `None` too if the pack cannot be read.
    pub fn of(path: &Path) -> Option<Self> {
        Self::try_of(path)?.ok()
    }

    pub fn bytes(&self) -> io::Result<&[u8]> {
        let bytes = self.pack.files().get(&self.name).map(Vec::as_slice);
        bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "its pack has no such file"))
    }

    /// The same as the engine must read them.
    pub fn bytes_for_engine(&self) -> io::Result<Vec<u8>> {
        Ok(match is_authored(self.name.as_ref()) {
            true => self.pack.for_engine(self.bytes()?),
            false => self.bytes()?.into(),
        })
    }

    /// The id that an asset had in its author's project.
    pub fn first_id(&self) -> Option<String> {
        self.pack.manifest.files.get(&self.name).cloned()
    }

    /// `Some` if it is one of the pack's levels.
    pub fn level(&self) -> Option<&Listed> {
        (self.pack.manifest.levels.iter()).find(|it| it.file == self.name)
    }

    pub fn link(&self) -> Option<PackLink> {
        Some(PackLink {
            digest: Some(self.pack.digest),
            ..self.pack.manifest.link(self.level()?)
        })
    }

    /// The pack's levels, in order.
    pub fn levels(&self) -> impl Iterator<Item = (PathBuf, &Listed)> {
        let levels = self.pack.manifest.levels.iter();
        levels.map(|it| (self.pack_file.join(&it.file), it))
    }
}
