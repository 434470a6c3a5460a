//! Cutting what a layer shows into tiles of one size, whatever the size and offset of its own.

use crate::{Map, Stamp};
use image::{GenericImageView, Rgba, RgbaImage, imageops};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// In pixels. Graphics cards hold no larger picture.
const LONGEST_SIDE: u32 = 16_384;
/// How wide a sheet is, in pixels, unless one tile is wider.
const WIDTH: u32 = 512;
/// How many pixels of a layer's stamps may lie on each other and on the map, in all.
const MOST_PAINTED: u64 = 1 << 30;

/// Different tiles in reading order. One that is on it keeps its place for good.
#[derive(Clone, Debug)]
pub struct Sheet {
    tile: [u32; 2],
    tiles: Vec<RgbaImage>,
    numbers: HashMap<Vec<u8>, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has more different tiles than fit on a sheet of {WIDTH} by {LONGEST_SIDE} pixels")]
pub struct Overfull;

/// What [`Sheet::cut`] has made of a layer.
#[derive(Debug, Default)]
pub struct Cut {
    /// The number on the sheet for each column and row that shows anything.
    pub cells: Vec<([u32; 2], u32)>,
    /// Whether some of it hangs over the map's edge, and is left out.
    pub is_trimmed: bool,
}

impl Sheet {
    pub fn new(tile: [u32; 2]) -> Self {
        Self {
            tile,
            tiles: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    /// From what [`Self::picture`] gave. It is empty if the tiles had another size then.
    pub fn of_picture(tile: [u32; 2], picture: &RgbaImage, count: usize) -> Self {
        let mut sheet = Self::new(tile);
        if sheet.size_for(count as u32) == [picture.width(), picture.height()] {
            for number in 0..count as u32 {
                let [column, row] = sheet.place_of(number);
                let part = picture.view(column * tile[0], row * tile[1], tile[0], tile[1]);
                sheet.push(part.to_image());
            }
        }
        sheet
    }

    pub fn count(&self) -> u32 {
        self.tiles.len() as u32
    }

    fn columns(&self) -> u32 {
        (WIDTH / self.tile[0]).max(1)
    }

    /// Its column and its row.
    pub fn place_of(&self, number: u32) -> [u32; 2] {
        [number % self.columns(), number / self.columns()]
    }

    fn size_for(&self, count: u32) -> [u32; 2] {
        let across = self.columns().min(count) * self.tile[0];
        [
            across,
            (count.div_ceil(self.columns())).saturating_mul(self.tile[1]),
        ]
    }

    pub fn picture(&self) -> RgbaImage {
        let [width, height] = self.size_for(self.count());
        let mut picture = RgbaImage::new(width, height);
        for (number, tile) in (0..).zip(&self.tiles) {
            let [column, row] = self.place_of(number);
            let [x, y] = [column * self.tile[0], row * self.tile[1]];
            imageops::replace(&mut picture, tile, x.into(), y.into());
        }
        picture
    }

    fn push(&mut self, tile: RgbaImage) -> u32 {
        let number = self.count();
        self.numbers.insert(tile.as_raw().clone(), number);
        self.tiles.push(tile);
        number
    }

    /// Puts it on the sheet unless it is there.
    pub fn number_of(&mut self, tile: RgbaImage) -> u32 {
        (self.numbers.get(tile.as_raw()).copied()).unwrap_or_else(|| self.push(tile))
    }

    /// Paints the stamps in order, and takes what each of the map's cells then shows.
    pub fn cut(&mut self, map: &Map, stamps: &[&Stamp]) -> Result<Cut, Overfull> {
        let area = u64::from(self.tile[0]) * u64::from(self.tile[1]);
        let (mut cut, mut painted) = (Cut::default(), 0);
        let mut piles = BTreeMap::<[u32; 2], Vec<&Stamp>>::new();
        for stamp in stamps {
            let size: [u32; 2] = stamp.picture.dimensions().into();
            let [columns, rows] = [0, 1].map(|axis| {
                let (side, start) = (i64::from(self.tile[axis]), i64::from(stamp.corner[axis]));
                let first = start.div_euclid(side);
                let end = (start + i64::from(size[axis]) - 1).div_euclid(side) + 1;
                let inside = [first, end].map(|it| it.clamp(0, map.size[axis].into()));
                cut.is_trimmed |= inside != [first, end];
                inside[0] as u32..inside[1] as u32
            });
            painted += columns.len() as u64 * rows.len() as u64 * area.max(64);
            if painted > MOST_PAINTED || self.tile.iter().any(|&it| it > LONGEST_SIDE) {
                return Err(Overfull);
            }
            for (row, column) in rows.flat_map(|row| columns.clone().map(move |it| (row, it))) {
                piles.entry([row, column]).or_default().push(stamp);
            }
        }
        // Most cells have the same pile as some other.
        let mut known = HashMap::new();
        for ([row, column], pile) in piles {
            let corner = [(column, 0), (row, 1)].map(|(it, at)| i64::from(it * self.tile[at]));
            let offset = |it: &Stamp| [0, 1].map(|at| i64::from(it.corner[at]) - corner[at]);
            let key = Vec::from_iter(pile.iter().map(|it| (Arc::as_ptr(&it.picture), offset(it))));
            let number = *known.entry(key).or_insert_with(|| {
                let mut tile = RgbaImage::new(self.tile[0], self.tile[1]);
                pile.iter().for_each(|it| paint(&mut tile, it, offset(it)));
                (tile.pixels().any(|it| it[3] > 0)).then(|| self.number_of(tile))
            });
            if self.size_for(self.count())[1] > LONGEST_SIDE {
                return Err(Overfull);
            }
            cut.cells.extend(number.map(|it| ([column, row], it)));
        }
        Ok(cut)
    }
}

fn paint(tile: &mut RgbaImage, stamp: &Stamp, [left, top]: [i64; 2]) {
    for (x, y, under) in tile.enumerate_pixels_mut() {
        let [x, y] = [i64::from(x) - left, i64::from(y) - top].map(|it| u32::try_from(it).ok());
        if let Some(&over) = x
            .zip(y)
            .and_then(|(x, y)| stamp.picture.get_pixel_checked(x, y))
        {
            *under = blend(*under, over);
        }
    }
}

/// The `image` crate's own rounds down, so that an opaque pixel would come out nearly so.
fn blend(under: Rgba<u8>, over: Rgba<u8>) -> Rgba<u8> {
    let (own, rest) = (u32::from(over[3]) * 255, 255 - u32::from(over[3]));
    let rest = rest * u32::from(under[3]);
    let mixed = |at: usize| {
        let sum = u32::from(over[at]) * own + u32::from(under[at]) * rest + (own + rest) / 2;
        sum.checked_div(own + rest).unwrap_or(0) as u8
    };
    Rgba([
        mixed(0),
        mixed(1),
        mixed(2),
        ((own + rest + 127) / 255) as u8,
    ])
}
