//! Reading a Tiled map. Its files are checked and rewritten as XML that the `tiled` crate is safe
//! with, and what that crate makes of them is turned into a [`Map`].

mod cells;
mod documents;
mod element;
mod fields;
mod json;
mod layers;
mod objects;
mod tidy;
mod tiles;

use crate::{Map, Problem, files::Files};
use documents::Documents;
use image::Rgba;
use std::collections::HashSet;
use std::path::Path;

/// A template or a tile hands its properties to each object, so a small file could stand for
/// far more than this.
const MAX_TEXT_BYTES: usize = 256 << 20;

pub fn read(file: &Path, files: &mut Files) -> Result<Map, Problem> {
    let mut reading = Reading {
        files,
        remarks: Vec::new(),
        said: HashSet::new(),
        text_bytes: 0,
    };
    let (map, cells) = Documents::load(file, &mut reading)?;
    let at_fault = |cause: String| Problem::new(file, cause);
    let frame = cells.frame(&map).map_err(at_fault)?;
    let layers = layers::convert(&map, cells, frame, &mut reading).map_err(at_fault)?;
    Ok(Map {
        id: String::new(),
        name: (file.file_stem().unwrap_or_default().to_string_lossy()).into(),
        origin: frame.corner,
        size: frame.size,
        tile: [map.tile_width, map.tile_height],
        background: map.background_color.map(rgba),
        layers,
        fields: fields::convert(&map.properties, &mut reading).map_err(at_fault)?,
        remarks: reading.remarks,
    })
}

/// What every step of reading one map shares.
struct Reading<'a> {
    files: &'a mut Files,
    remarks: Vec<String>,
    said: HashSet<String>,
    text_bytes: usize,
}

impl Reading<'_> {
    /// Each is made once.
    fn remark(&mut self, remark: String) {
        if self.said.insert(remark.clone()) {
            self.remarks.push(remark);
        }
    }

    /// Counts text towards the limit before it is copied.
    fn allow_text(&mut self, bytes: usize) -> Result<(), String> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        match self.text_bytes <= MAX_TEXT_BYTES {
            true => Ok(()),
            false => Err(format!(
                "with its tile sets, templates and properties it is over the limit of {} MiB",
                MAX_TEXT_BYTES >> 20
            )),
        }
    }
}

fn rgba(colour: tiled::Color) -> Rgba<u8> {
    Rgba([colour.red, colour.green, colour.blue, colour.alpha])
}

/// The part of a path that is enough for a remark.
fn file_name(file: &Path) -> String {
    (file.file_name().unwrap_or_default().to_string_lossy()).into()
}
