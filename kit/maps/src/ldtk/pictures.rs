//! Finding pictures, and cutting parts out of them.

use super::defs::TileSet;
use super::remarks::quoted;
use super::{Reader, resolve};
use crate::Picture;
use image::{Rgba, RgbaImage};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Pictures {
    /// By the uid of their tile set. Of one that is lacking, it is the cause.
    sheets: HashMap<i64, Result<Picture, String>>,
    /// By their sheet's address, which holds because `Files` keeps every sheet.
    cuts: HashMap<(*const RgbaImage, Cut), Picture>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut {
    pub corner: [i32; 2],
    /// Neither is 0.
    pub size: [u32; 2],
    pub flips: [bool; 2],
    /// How far it is moved left and up. What leaves at one edge comes in at the other.
    pub roll: [u32; 2],
    pub alpha: u8,
}

impl Cut {
    /// Of the whole pixels that are nearest to it.
    pub fn new([x, y, width, height]: [f32; 4]) -> Self {
        let span =
            |start: f32, length: f32| ((start + length).round() - start.round()).max(1.0) as u32;
        Self {
            corner: [x, y].map(|it| it.round() as i32),
            size: [span(x, width), span(y, height)],
            flips: [false; 2],
            roll: [0; 2],
            alpha: u8::MAX,
        }
    }

    /// Where a column or row of the result is on the sheet.
    fn source(&self, axis: usize, at: u32) -> Option<u32> {
        let at = (at + self.roll[axis]) % self.size[axis];
        let at = match self.flips[axis] {
            true => self.size[axis] - 1 - at,
            false => at,
        };
        at.checked_add_signed(self.corner[axis])
    }

    fn touches(&self, sheet: [u32; 2]) -> bool {
        (0..2).all(|axis| {
            let start = i64::from(self.corner[axis]);
            start < sheet[axis].into() && start + i64::from(self.size[axis]) > 0
        })
    }
}

impl Reader<'_> {
    /// The error follows "the picture".
    pub(super) fn picture(&mut self, path: &str) -> Result<Picture, String> {
        (self.files.picture(&resolve(self.folder, path)))
            .map_err(|problem| format!("{} cannot be used: {}", quoted(path), problem.cause))
    }

    /// There is a remark if it is lacking.
    pub(super) fn sheet(&mut self, uid: i64, set: &TileSet) -> Option<Picture> {
        if !self.pictures.sheets.contains_key(&uid) {
            let sheet = match &set.path {
                Some(path) => self.picture(path),
                None => Err("is not chosen".into()),
            };
            self.pictures.sheets.insert(uid, sheet);
        }
        match self.pictures.sheets.get(&uid)? {
            Ok(sheet) => Some(sheet.clone()),
            Err(cause) => {
                let name = quoted(&set.name);
                self.remarks.say(format!(
                    "the tile set {name} is not drawn, since its picture {cause}"
                ));
                None
            }
        }
    }

    /// What is past the sheet's edge is clear, since LDtk offers a last tile that is not whole.
    pub(super) fn cut(&mut self, sheet: &Picture, cut: Cut) -> Result<Picture, String> {
        let key = (Arc::as_ptr(sheet), cut);
        if let Some(known) = self.pictures.cuts.get(&key) {
            return Ok(known.clone());
        }
        let (width, height) = sheet.dimensions();
        if !cut.touches([width, height]) {
            let [x, y] = cut.corner;
            return Err(format!(
                "the part at {x}, {y} is outside its picture of {width} by {height} pixels"
            ));
        }
        if cut == Cut::new([0.0, 0.0, width as f32, height as f32]) {
            return Ok(sheet.clone());
        }
        self.files.allow(cut.size)?;
        let picture = Picture::new(RgbaImage::from_fn(cut.size[0], cut.size[1], |x, y| {
            let source = cut.source(0, x).zip(cut.source(1, y));
            let pixel = source.and_then(|(x, y)| sheet.get_pixel_checked(x, y));
            let mut pixel: Rgba<u8> = pixel.copied().unwrap_or(Rgba([0; 4]));
            pixel[3] = ((u16::from(pixel[3]) * u16::from(cut.alpha) + 127) / 255) as u8;
            pixel
        }));
        self.pictures.cuts.insert(key, picture.clone());
        Ok(picture)
    }
}
