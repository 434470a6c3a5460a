//! Keeping apart what two files store under one id.
//!
//! Materials and tiles are stored inside a file under an id, and the engine prefers whatever it
//! already holds under that id. A copy of a file would get the original's, and a file that is read
//! again after an edit would get its old ones. So each file is read with made-up ids, and gets its
//! own back afterwards, so that saving it changes none.

use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::{Uuid, io::FileError, parking_lot::Mutex, visitor::Visitor};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

/// One reading of a file, through [`Self::disguise`] or as the engine's source of files. Dropping
/// it gives the ids back.
pub struct Apart {
    resources: ResourceManager,
    source: Arc<dyn ResourceIo>,
    /// The file's own id for each made-up one.
    ids: Mutex<HashMap<Uuid, Uuid>>,
}

// SAFETY: a browser's page has one thread. There the engine's manager is not `Send`, though its
// sources of files must be.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
unsafe impl Send for Apart {}
// SAFETY: the same.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
unsafe impl Sync for Apart {}

/// Where the id starts, if the text ends in `Uuid<uuid:ID>]{`.
fn id_ending(text: &str) -> Option<(usize, Uuid)> {
    let fields = text.trim_end().strip_suffix('{')?.trim_end();
    let (before, id) = fields.strip_suffix(">]")?.rsplit_once(':')?;
    let id = Uuid::try_parse(id).ok().filter(|_| id.len() == ID_LENGTH)?;
    before
        .ends_with("Uuid<uuid")
        .then_some((before.len() + 1, id))
}

const ID_LENGTH: usize = 36;

/// With the made-up id for each of the text's own. Renamed fields get today's names on the way.
fn disguised(text: &str) -> (Vec<u8>, HashMap<Uuid, Uuid>) {
    let text = &*crate::fields::with_current_names(text);
    let (mut bytes, mut made_up) = (text.as_bytes().to_vec(), HashMap::new());
    let regions = text.match_indices("Embedded[");
    for (start, own) in regions.filter_map(|(region, _)| id_ending(&text[..region])) {
        let id = made_up.entry(own).or_insert_with(Uuid::new_v4);
        id.hyphenated().encode_lower(&mut bytes[start..]);
    }
    (bytes, made_up)
}

/// The engine takes the marks of a merge conflict for names, and drops what they stand before.
pub fn check_merged(bytes: &[u8]) -> Result<(), String> {
    match str::from_utf8(bytes).is_ok_and(|text| text.contains("\n<<<<<<< ")) {
        true => Err("it has a merge conflict in it".into()),
        false => Ok(()),
    }
}

impl Apart {
    pub fn new(resources: &ResourceManager, source: Arc<dyn ResourceIo>) -> Self {
        Self {
            resources: resources.clone(),
            source,
            ids: Mutex::default(),
        }
    }

    /// What is not one of the engine's own files comes back as it is.
    pub fn disguise(&self, bytes: &[u8]) -> Vec<u8> {
        let bytes = rules::files::without_bom(bytes);
        let (bytes, made_up) = if bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes())
            && let Ok(text) = str::from_utf8(bytes)
        {
            disguised(text)
        } else if bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes())
            && let Ok(binary) = Visitor::load_from_memory(bytes)
        {
            disguised(&binary.save_ascii_to_string())
        } else {
            return bytes.into();
        };
        let back = made_up.into_iter().map(|(own, made_up)| (made_up, own));
        self.ids.lock().extend(back);
        bytes
    }
}

impl Drop for Apart {
    fn drop(&mut self) {
        let ids = self.ids.get_mut();
        if ids.is_empty() {
            return;
        }
        let held = self.resources.state().resources();
        for resource in held {
            let mut header = resource.lock();
            header.uuid = *ids.get(&header.uuid).unwrap_or(&header.uuid);
        }
    }
}

type Later<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

fn refused<T>() -> Result<T, FileError> {
    Err(FileError::Custom("reading a file changes none".into()))
}

impl ResourceIo for Apart {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        Box::pin(async move {
            let bytes = self.source.load_file(path).await?;
            check_merged(&bytes).map_err(FileError::Custom)?;
            Ok(self.disguise(&bytes))
        })
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.source.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.source.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.source.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.source.is_dir(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        self.source.is_valid_file_name(name)
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Later<'a> {
        Box::pin(async { refused() })
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        refused()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        refused()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Later<'a> {
        Box::pin(async { refused() })
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Later<'a> {
        Box::pin(async { refused() })
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Later<'a> {
        Box::pin(async { refused() })
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        refused()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_ids_of_what_is_stored_in_the_file_change_and_equal_ones_stay_equal() {
        let [inside, outside] = [1, 2].map(Uuid::from_u128);
        let text = |inside: Uuid| {
            format!(
                "A[Uuid<uuid:{inside}>]\r\n\t{{\r\n\tEmbedded[Id<u64:1>]{{B[Uuid<uuid:{outside}>]{{}}}}}}\
                 C[Uuid<uuid:{inside}>]{{Embedded[Id<u64:1>]{{}}}}D[Name<str:\"é Embedded[\">]{{}}"
            )
        };
        let (bytes, made_up) = disguised(&text(inside));
        assert_eq!(made_up.len(), 1);
        assert_ne!(made_up[&inside], inside);
        assert_eq!(String::from_utf8(bytes).unwrap(), text(made_up[&inside]));
    }
}
