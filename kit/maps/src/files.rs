//! The files that one source is made of.

mod aseprite;
mod inflate;

use crate::{Picture, has_extension};
use image::{ImageReader, RgbaImage};
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// For each file.
pub const MAX_MAP_BYTES: u64 = 64 << 20;
/// For all of a source's pictures together.
pub const MAX_PIXELS: u64 = 128_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct Problem {
    pub file: PathBuf,
    pub cause: String,
}

impl Problem {
    pub fn new(file: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self {
            file: file.into(),
            cause: cause.to_string(),
        }
    }
}

#[derive(Default)]
pub struct Files {
    paths: BTreeSet<PathBuf>,
    pictures: HashMap<PathBuf, Result<Picture, Problem>>,
    pixels: u64,
}

impl Files {
    pub fn into_paths(self) -> Vec<PathBuf> {
        Vec::from_iter(self.paths)
    }

    pub fn unread(&self) -> Vec<Problem> {
        let missing = self.paths.iter().filter(|it| !rules::files::is_file(it));
        let missing = missing.map(|it| Problem::new(it, "there is no such file"));
        let damaged = self.pictures.values().filter_map(|it| it.clone().err());
        let mut all = Vec::from_iter(missing.chain(damaged));
        all.sort_by(|a, b| a.file.cmp(&b.file));
        all.dedup_by(|a, b| a.file == b.file);
        all
    }

    pub fn bytes(&mut self, file: &Path) -> Result<Vec<u8>, Problem> {
        self.paths.insert(file.into());
        // Reading a pipe or a device could wait for ever.
        if rules::files::exists(file) && !rules::files::is_file(file) {
            return Err(Problem::new(file, "it is not a plain file"));
        }
        rules::files::read_limited(file, MAX_MAP_BYTES).map_err(|error| Problem::new(file, error))
    }

    /// Of an Aseprite file, it is the first frame.
    pub fn picture(&mut self, file: &Path) -> Result<Picture, Problem> {
        // It is read once, however many ways its path is spelt.
        let key = file.canonicalize().unwrap_or_else(|_| file.into());
        if let Some(known) = self.pictures.get(&key) {
            self.paths.insert(file.into());
            return known.clone();
        }
        let bytes = self.bytes(file)?;
        let decoded = match has_extension(file, "aseprite") || has_extension(file, "ase") {
            true => aseprite::first_frame(&bytes, self),
            false => self.decode(&bytes),
        };
        let picture = (decoded.map(Picture::new)).map_err(|cause| Problem::new(file, cause));
        self.pictures.insert(key, picture.clone());
        picture
    }

    /// Counts a picture towards the limit before it is made. One that is refused does not count.
    pub fn allow(&mut self, [width, height]: [u32; 2]) -> Result<(), String> {
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS - self.pixels {
            return Err(format!(
                "the pictures are over the limit of {MAX_PIXELS} pixels in all"
            ));
        }
        self.pixels += pixels;
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<RgbaImage, String> {
        let unread = |error| format!("it cannot be read as a picture ({error})");
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let size = reader()
            .map_err(Into::into)
            .and_then(|it| it.into_dimensions());
        self.allow(size.map_err(unread)?.into())?;
        Ok(image::load_from_memory(bytes).map_err(unread)?.into_rgba8())
    }
}
