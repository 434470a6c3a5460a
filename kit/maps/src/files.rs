//! The files that one source is made of.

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

    pub fn bytes(&mut self, file: &Path) -> Result<Vec<u8>, Problem> {
        self.paths.insert(file.into());
        rules::files::read_limited(file, MAX_MAP_BYTES).map_err(|error| Problem::new(file, error))
    }

    /// Of an Aseprite file, it is the first frame.
    pub fn picture(&mut self, file: &Path) -> Result<Picture, Problem> {
        if let Some(known) = self.pictures.get(file) {
            return known.clone();
        }
        let bytes = self.bytes(file)?;
        let decoded = match has_extension(file, "aseprite") || has_extension(file, "ase") {
            true => self.first_frame(&bytes),
            false => self.decode(&bytes),
        };
        let picture = (decoded.map(Picture::new)).map_err(|cause| Problem::new(file, cause));
        self.pictures.insert(file.into(), picture.clone());
        picture
    }

    /// Counts a picture towards the limit before it is made.
    pub fn allow(&mut self, [width, height]: [u32; 2]) -> Result<(), String> {
        self.pixels = (self.pixels).saturating_add(u64::from(width) * u64::from(height));
        match self.pixels <= MAX_PIXELS {
            true => Ok(()),
            false => Err(format!(
                "the pictures are over the limit of {MAX_PIXELS} pixels in all"
            )),
        }
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<RgbaImage, String> {
        let unread = |error| format!("it cannot be read as a picture ({error})");
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let size = reader().map_err(Into::into).and_then(|it| it.into_dimensions());
        self.allow(size.map_err(unread)?.into())?;
        Ok(image::load_from_memory(bytes).map_err(unread)?.into_rgba8())
    }

    fn first_frame(&mut self, bytes: &[u8]) -> Result<RgbaImage, String> {
        const DAMAGED: &str = "it cannot be read as an Aseprite file";
        let file = asefile::AsepriteFile::read(bytes);
        let file = file.map_err(|error| format!("{DAMAGED} ({error})"))?;
        let [width, height] = [file.width(), file.height()].map(|it| it as u32);
        self.allow([width, height])?;
        let pixels = (file.num_frames() > 0).then(|| file.frame(0).image().into_raw());
        (pixels.and_then(|it| RgbaImage::from_raw(width, height, it))).ok_or(DAMAGED.into())
    }
}
