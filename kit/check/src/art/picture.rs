//! Reading a designer's picture, wherever it lies.

use anyhow::Context;
use image::{ImageFormat, RgbaImage};
use sim::picture::{decode, pixel_art, pixels_of};
use sim::problem::FileProblem;
use std::io::Cursor;
use std::path::{Path, PathBuf};

pub const PICTURE_EXTENSIONS: &[&str] = &sim::picture::EXTENSIONS;

/// For a picture or a piece of music.
const MOST_BYTES: u64 = 64 << 20;

pub struct Picture {
    pub file: PathBuf,
    bytes: Vec<u8>,
    /// Of an Aseprite file, they are those of its first frame.
    pub pixels: RgbaImage,
}

pub(super) fn read_bytes(file: &Path) -> Result<Vec<u8>, FileProblem> {
    if !rules::files::is_file(file) {
        return Err(FileProblem::new(file, "there is no such file"));
    }
    let bytes = rules::files::read_limited(file, MOST_BYTES);
    let bytes = bytes.map_err(|error| FileProblem::new(file, error))?;
    host::media_flaw(file, &bytes).map_or(Ok(bytes), |flaw| Err(FileProblem::new(file, flaw)))
}

pub(super) fn has_extension(file: &Path, any_of: &[&str]) -> bool {
    let extension = file.extension().unwrap_or_default();
    any_of.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub(super) fn is_blank(pixels: &RgbaImage) -> bool {
    pixels.pixels().all(|it| it[3] == 0)
}

pub(super) fn png_of(pixels: &RgbaImage) -> anyhow::Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    (pixels.write_to(&mut png, ImageFormat::Png)).context("The picture cannot be written")?;
    Ok(png.into_inner())
}

impl Picture {
    pub fn read(file: &Path) -> Result<Self, FileProblem> {
        let (bytes, problem) = (read_bytes(file)?, |it: &str| FileProblem::new(file, it));
        if !has_extension(file, PICTURE_EXTENSIONS) {
            let kinds = PICTURE_EXTENSIONS.join(", ");
            return Err(problem(&format!("a picture's name ends in one of {kinds}")));
        }
        let texture = decode(&bytes, pixel_art()).map_err(|it| problem(&it))?;
        let pixels = pixels_of(&texture).ok_or_else(|| problem("save it with 8-bit colours"))?;
        if is_blank(&pixels) {
            return Err(problem("it is all transparent"));
        }
        Ok(Self {
            file: file.into(),
            bytes,
            pixels,
        })
    }

    /// Whether the game takes its frames from the file, and not from a strip of them.
    pub fn has_own_frames(&self) -> bool {
        has_extension(&self.file, &["aseprite", "ase"])
    }

    pub(super) fn source(&self) -> (&Path, &[u8]) {
        (&self.file, &self.bytes)
    }

    pub(super) fn problem(&self, cause: impl std::fmt::Display) -> FileProblem {
        FileProblem::new(&self.file, cause)
    }
}
