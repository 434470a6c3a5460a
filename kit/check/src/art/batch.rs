//! New files that are kept only if all of them can be made.

use anyhow::Context;
use fyrox::asset::{io::FsResourceIo, metadata::ResourceMetadata};
use fyrox::core::Uuid;
use rules::files::{self, meta_of};
use std::path::{Path, PathBuf};

/// Dropping it deletes what it has written. It never overwrites.
#[derive(Default)]
pub struct Batch(Vec<PathBuf>);

/// `STEM.EXTENSION`, and then the same with a number.
pub fn names(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let numbered = (2..100_000).map(move |number| format!("{stem}_{number}.{extension}"));
    let all = std::iter::once(format!("{stem}.{extension}")).chain(numbered);
    all.map(|name| folder.join(name))
}

impl Batch {
    /// For a file that needs no id.
    pub fn add_plain(&mut self, file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let named = || file.display().to_string();
        files::make_folder(file.parent().unwrap_or(file)).with_context(named)?;
        files::write_new(file, bytes).with_context(named)?;
        self.0.push(file.into());
        Ok(())
    }

    pub fn add(&mut self, file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        // The id comes first, or a running game might give the file another.
        let meta = meta_of(file);
        if !files::exists(&meta) {
            let named = || meta.display().to_string();
            files::make_folder(file.parent().unwrap_or(file)).with_context(named)?;
            let resource_id = Uuid::new_v4();
            (ResourceMetadata { resource_id }.save_sync(&meta, &FsResourceIo))
                .map_err(|error| anyhow::anyhow!("{}: {error}", named()))?;
            self.0.push(meta);
        }
        self.add_plain(file, bytes)
    }

    /// Copies a file into `folder` under the first free name, unless an equal one is there already.
    pub fn copy_in(
        &mut self,
        (source, bytes): (&Path, &[u8]),
        folder: &Path,
        stem: &str,
    ) -> anyhow::Result<PathBuf> {
        let extension = source.extension().unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        let is_equal =
            |file: &Path| files::read_limited(file, bytes.len() as u64).is_ok_and(|it| it == bytes);
        let file = names(folder, stem, &extension).find(|it| !files::exists(it) || is_equal(it));
        let file = file.context("Pick another name.")?;
        if !files::exists(&file) {
            self.add(&file, bytes)?;
        }
        Ok(file)
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        (self.0.iter().rev()).for_each(|file| _ = files::remove_file(file));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_overwrites_nothing_and_a_dropped_batch_leaves_nothing() {
        let scratch = files::ScratchFolder::new().unwrap();
        let (folder, source) = (scratch.path(), Path::new("Mine.PNG"));
        let mut kept = Batch::default();
        let first = kept.copy_in((source, b"one"), folder, "moss").unwrap();
        kept.keep();
        let before = files::listing(folder);

        let mut dropped = Batch::default();
        assert_eq!(
            dropped.copy_in((source, b"one"), folder, "moss").unwrap(),
            first
        );
        let second = dropped.copy_in((source, b"two"), folder, "moss").unwrap();
        assert_eq!(second, folder.join("moss_2.png"));
        assert!(dropped.add(&first, b"three").is_err());
        drop(dropped);
        assert_eq!(files::listing(folder), before);
        assert_eq!(std::fs::read(first).unwrap(), b"one");
    }
}
