//! Cuts tiles out of their tile sets' pictures, each once.

use super::cells::Flips;
use super::{Reading, fields, file_name, rgba};
use crate::{Picture, Stamp, Tag};
use image::{Rgba, RgbaImage};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use tiled::{FillMode, Image, TileRenderSize, Tileset};

/// Tile sets are told apart by where they are, since two may be alike in name and file.
type Key = (*const Tileset, u32);

/// How a tile is put in a cell.
#[derive(Clone)]
pub struct Look {
    /// Its corner is counted from the cell's bottom left one.
    pub stamp: Option<Stamp>,
    pub tag: Option<Arc<Tag>>,
}

#[derive(Default)]
pub struct Tiles {
    sheets: HashMap<(PathBuf, Option<Rgba<u8>>), Option<Picture>>,
    cuts: HashMap<Key, Option<Picture>>,
    tags: HashMap<Key, Option<Arc<Tag>>>,
    looks: HashMap<(Key, Flips), Look>,
}

impl Tiles {
    /// A whole picture, with its colour key made clear.
    pub fn sheet(
        &mut self,
        image: &Image,
        reading: &mut Reading,
    ) -> Result<Option<Picture>, String> {
        reading.allow_text(image.source.as_os_str().len())?;
        let key = (image.source.clone(), image.transparent_colour.map(rgba));
        if let Some(known) = self.sheets.get(&key) {
            return Ok(known.clone());
        }
        let sheet = match (reading.files.picture(&image.source), key.1) {
            (Ok(picture), None) => Some(picture),
            (Ok(picture), Some(clear)) => {
                reading.files.allow(picture.dimensions().into())?;
                let mut keyed = RgbaImage::clone(&picture);
                (keyed.pixels_mut().filter(|it| **it == clear)).for_each(|it| it.0 = [0; 4]);
                Some(Picture::new(keyed))
            }
            (Err(problem), _) => {
                let (name, cause) = (file_name(&image.source), problem.cause);
                reading.remark(format!("the picture \"{name}\" is left out: {cause}"));
                None
            }
        };
        self.sheets.insert(key, sheet.clone());
        Ok(sheet)
    }

    /// A tile's own picture, whether or not it is animated.
    pub fn cut(
        &mut self,
        set: &Tileset,
        id: u32,
        reading: &mut Reading,
    ) -> Result<Option<Picture>, String> {
        let key: Key = (set, id);
        if let Some(known) = self.cuts.get(&key) {
            return Ok(known.clone());
        }
        let tile = set.get_tile(id);
        let own = (tile.as_ref()).and_then(|it| it.image.as_ref().zip(it.image_rect));
        let sheet = match own.map(|it| it.0).or(set.image.as_ref()) {
            Some(image) => self.sheet(image, reading)?,
            // It stands in for one that cannot be read, which has its own remark.
            None if set.tiles().len() == 0 && set.name.is_empty() => None,
            None => lack(set, reading)?,
        };
        let mut cut: Option<Picture> = None;
        if let Some(sheet) = sheet {
            let part = match own {
                Some((_, rect)) => part_of(&sheet, rect),
                None => part_of_grid(&sheet, set, id),
            };
            cut = match part {
                None => lack(set, reading)?,
                Some([_, _, width, height]) if (width, height) == sheet.dimensions() => Some(sheet),
                Some([x, y, width, height]) => {
                    reading.files.allow([width, height])?;
                    let pixel = |across: u32, down: u32| sheet[(x + across, y + down)];
                    Some(Picture::new(RgbaImage::from_fn(width, height, pixel)))
                }
            };
        }
        self.cuts.insert(key, cut.clone());
        Ok(cut)
    }

    /// What is drawn for a tile: of an animated one, its first frame.
    pub fn shown(
        &mut self,
        set: &Tileset,
        id: u32,
        reading: &mut Reading,
    ) -> Result<Option<Picture>, String> {
        let first = (set.get_tile(id)).and_then(|it| Some(it.animation.as_ref()?.first()?.tile_id));
        if first.is_some() {
            reading.allow_text(set.name.len())?;
            reading.remark(format!(
                "the tile set \"{}\" has animated tiles; here they stay on their first frame",
                set.name
            ));
        }
        self.cut(set, first.unwrap_or(id), reading)
    }

    pub fn look(
        &mut self,
        set: &Tileset,
        id: u32,
        flips: Flips,
        grid: [u32; 2],
        reading: &mut Reading,
    ) -> Result<Look, String> {
        let key: Key = (set, id);
        if let Some(known) = self.looks.get(&(key, flips)) {
            return Ok(known.clone());
        }
        let mut stamp: Option<Stamp> = None;
        if let Some(picture) = self.shown(set, id, reading)? {
            let room: [u32; 2] = match set.tile_render_size {
                TileRenderSize::Grid => grid,
                TileRenderSize::Tile => {
                    let own = self.cut(set, id, reading)?;
                    own.as_ref().unwrap_or(&picture).dimensions().into()
                }
            };
            stamp = Some(self::stamp(set, picture, room, flips, reading)?);
        }
        let tag = self.tag(set, id, reading)?;
        let look = Look { stamp, tag };
        self.looks.insert((key, flips), look.clone());
        Ok(look)
    }

    fn tag(
        &mut self,
        set: &Tileset,
        id: u32,
        reading: &mut Reading,
    ) -> Result<Option<Arc<Tag>>, String> {
        let key: Key = (set, id);
        let Some(tile) = set.get_tile(id) else {
            return Ok(None);
        };
        if let Some(known) = self.tags.get(&key) {
            return Ok(known.clone());
        }
        let tag = Tag {
            names: Vec::from_iter(Some(tile.user_type.clone()).filter(|it| !it.is_empty())),
            has_collision: (tile.collision.as_ref()).is_some_and(|it| !it.object_data().is_empty()),
            fields: fields::convert(&tile.properties, reading)?,
        };
        let says_anything = tag.has_collision || !tag.names.is_empty() || !tag.fields.is_empty();
        let tag = says_anything.then(|| Arc::new(tag));
        self.tags.insert(key, tag.clone());
        Ok(tag)
    }
}

fn lack(set: &Tileset, reading: &mut Reading) -> Result<Option<Picture>, String> {
    reading.allow_text(set.name.len())?;
    reading.remark(format!(
        "the tile set \"{}\" lacks some tiles that the map uses; here they have no pictures",
        set.name
    ));
    Ok(None)
}

/// Left, top, width and height. A side of 0 stands for the picture's own.
fn part_of(sheet: &RgbaImage, rect: tiled::ImageRect) -> Option<[u32; 4]> {
    let span = |start: i32, length: i32, whole: u32| {
        let start = u32::try_from(start).ok().filter(|it| *it < whole)?;
        let length = u32::try_from(length).ok().filter(|it| *it > 0);
        Some((start, length.unwrap_or(whole).min(whole - start)))
    };
    let (x, width) = span(rect.x, rect.width, sheet.width())?;
    let (y, height) = span(rect.y, rect.height, sheet.height())?;
    Some([x, y, width, height])
}

fn part_of_grid(sheet: &RgbaImage, set: &Tileset, id: u32) -> Option<[u32; 4]> {
    let [across, down] = [set.tile_width, set.tile_height].map(|it| it + set.spacing);
    let fit = |whole: u32, step: u32| {
        (whole + set.spacing)
            .checked_sub(set.margin)?
            .checked_div(step)
    };
    let (columns, rows) = (fit(sheet.width(), across)?, fit(sheet.height(), down)?);
    let row = id.checked_div(columns).filter(|it| *it < rows)?;
    let [x, y] = [id % columns * across, row * down].map(|it| it + set.margin);
    Some([x, y, set.tile_width, set.tile_height])
}

/// How far a picture's middle is moved from the middle of its room, and its size there.
pub fn fit(set: &Tileset, picture: &RgbaImage, room: [f32; 2]) -> ([f32; 2], [f32; 2]) {
    let [width, height] = [picture.width(), picture.height()].map(|it| it as f32);
    let mut scale = [room[0] / width, room[1] / height];
    if set.fill_mode == FillMode::PreserveAspectFit {
        scale = [scale[0].min(scale[1]); 2];
    }
    let shift = [
        set.offset_x as f32 * scale[0],
        set.offset_y as f32 * scale[1],
    ];
    (shift, [width * scale[0], height * scale[1]])
}

fn stamp(
    set: &Tileset,
    picture: Picture,
    room: [u32; 2],
    flips: Flips,
    reading: &mut Reading,
) -> Result<Stamp, String> {
    let mut room = room.map(|it| it as f32);
    let (shift, size) = fit(set, &picture, room);
    let mut size = size.map(|it| (it.round() as u32).max(1));
    if flips.diagonal {
        room.reverse();
        size.reverse();
    }
    let left = shift[0] + (room[0] - size[0] as f32) / 2.0;
    let top = shift[1] - (room[1] + size[1] as f32) / 2.0;
    let corner = [left, top].map(|it| (it + 0.5).floor() as i32);
    if flips == Flips::default() && picture.dimensions() == size.into() {
        return Ok(Stamp { picture, corner });
    }
    reading.files.allow(size)?;
    let pixel = |x: u32, y: u32| {
        let x = if flips.across { size[0] - 1 - x } else { x };
        let y = if flips.down { size[1] - 1 - y } else { y };
        let mut shares = [(x, size[0]), (y, size[1])];
        if flips.diagonal {
            shares.reverse();
        }
        picture[(
            nearest(shares[0], picture.width()),
            nearest(shares[1], picture.height()),
        )]
    };
    let picture = Picture::new(RgbaImage::from_fn(size[0], size[1], pixel));
    Ok(Stamp { picture, corner })
}

/// Of `count` pixels, the one under the middle of a pixel of a stretched copy.
fn nearest((index, stretched): (u32, u32), count: u32) -> u32 {
    ((2 * u64::from(index) + 1) * u64::from(count) / (2 * u64::from(stretched))) as u32
}
