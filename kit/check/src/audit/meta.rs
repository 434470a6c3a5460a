//! The `.meta` file beside each asset, which holds the id that other files know it by.

use fyrox::asset::{io::FsResourceIo, metadata::ResourceMetadata};
use fyrox::core::{Uuid, append_extension, futures::executor::block_on};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Notes the file's id in `ids`. Only files in `data/` have one.
pub fn check(file: &Path, ids: &mut HashMap<Uuid, PathBuf>) -> Result<(), String> {
    if !file.starts_with("data") {
        return Ok(());
    }
    let meta = append_extension(file, ResourceMetadata::EXTENSION);
    if !meta.is_file() {
        return Err("Its .meta file is missing. Restore that from version control; for a new file, open the editor once and commit the one that it makes.".into());
    }
    let id = block_on(ResourceMetadata::load_from_file_async(&meta, &FsResourceIo))
        .map_err(|_| "Its .meta file is damaged. Restore that from version control.")?
        .resource_id;
    ids.insert(id, file.into()).map_or(Ok(()), |other| {
        Err(format!(
            "Its .meta file has the same id as that of {}. Delete the copy's .meta file, and open the editor once.",
            other.display()
        ))
    })
}
