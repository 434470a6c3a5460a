//! `asefile` trusts every size and index in a file. So it is given a copy with only what the
//! first frame needs, and only after all of that is checked.

use super::{Files, inflate::inflate};
use image::RgbaImage;
use std::collections::HashMap;

const DAMAGED: &str = "it cannot be read as an Aseprite file";
/// The file's header and the first frame's.
const HEADERS: usize = 128 + 16;
const MAX_LAYERS: usize = 2_000;

const OLD_PALETTES: [usize; 2] = [0x0004, 0x0011];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const PALETTE: usize = 0x2019;
const TILE_SET: usize = 0x2023;

pub fn first_frame(bytes: &[u8], files: &mut Files) -> Result<RgbaImage, String> {
    let mut check = Check {
        files,
        refusal: None,
        pixel_bytes: 0,
        layers: Vec::new(),
        deepest: 0,
        tile_sets: HashMap::new(),
    };
    let copy = check.copy(bytes);
    let copy = copy.ok_or_else(|| check.refusal.unwrap_or(DAMAGED.into()))?;
    let file = asefile::AsepriteFile::read(&copy[..]);
    let file = file.map_err(|error| format!("{DAMAGED} ({error})"))?;
    let pixels = file.frame(0).image().into_raw();
    RgbaImage::from_raw(file.width() as u32, file.height() as u32, pixels).ok_or(DAMAGED.into())
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Each step gives `None` for a file that is refused.
struct Check<'a> {
    files: &'a mut Files,
    /// The cause, where it is not damage.
    refusal: Option<String>,
    pixel_bytes: usize,
    /// The tile set of each that has one.
    layers: Vec<Option<usize>>,
    /// How far inside groups the next layer can be.
    deepest: usize,
    /// How many tiles each has, and how many pixels a tile has.
    tile_sets: HashMap<usize, [usize; 2]>,
}

impl Check<'_> {
    fn copy(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        let (headers, mut rest) = bytes.split_at_checked(HEADERS)?;
        require(word(headers, 4)? == 0xA5E0 && word(headers, 6)? > 0)?;
        require(self.allow(word(headers, 8)?, word(headers, 10)?)? > 0)?;
        self.pixel_bytes = word(headers, 12)? / 8;
        require(matches!(self.pixel_bytes, 1 | 2 | 4))?;
        let chunks = match long(headers, 140)? {
            0 => word(headers, 134)?,
            chunks => chunks,
        };
        let mut copy = Vec::from(headers);
        let mut kept: u32 = 0;
        for _ in 0..chunks {
            let chunk: &[u8];
            (chunk, rest) = rest.split_at_checked(long(rest, 0)?)?;
            let data = chunk.get(6..)?;
            match word(chunk, 4)? {
                LAYER => self.layer(data)?,
                CEL => self.cel(data)?,
                TILE_SET => self.tile_set(data)?,
                PALETTE => require(long(data, 8)? <= 0xFFFF)?,
                kind if OLD_PALETTES.contains(&kind) => {}
                _ => continue,
            }
            copy.extend(chunk);
            kept += 1;
            require(kept <= 4 * MAX_LAYERS as u32)?;
        }
        // It now has one frame, square pixels, and fewer bytes and chunks.
        let frame_bytes = (copy.len() - 128) as u32;
        copy[6..8].copy_from_slice(&[1, 0]);
        copy[34..36].fill(1);
        copy[128..132].copy_from_slice(&frame_bytes.to_le_bytes());
        copy[134..136].fill(0);
        copy[140..144].copy_from_slice(&kept.to_le_bytes());
        Some(copy)
    }

    /// Gives the product, which is then known to be small.
    fn allow(&mut self, across: usize, down: usize) -> Option<usize> {
        self.refusal = self.files.allow([across as u32, down as u32]).err();
        self.refusal.is_none().then(|| across * down)
    }

    fn layer(&mut self, data: &[u8]) -> Option<()> {
        if self.layers.len() == MAX_LAYERS {
            self.refusal = Some(format!("it is over the limit of {MAX_LAYERS} layers"));
            return None;
        }
        let depth = word(data, 4)?;
        require(depth <= self.deepest)?;
        self.deepest = depth + 1;
        self.layers.push(match word(data, 2)? {
            2 => Some(long(data, 18 + word(data, 16)?)?),
            _ => None,
        });
        Some(())
    }

    fn cel(&mut self, data: &[u8]) -> Option<()> {
        let tile_set = *self.layers.get(word(data, 0)?)?;
        let cells = self.allow(word(data, 16)?, word(data, 18)?)?;
        match word(data, 7)? {
            0 => require(data.len() >= 20 + cells * self.pixel_bytes),
            2 => inflate(data.get(20..)?, cells * self.pixel_bytes).map(drop),
            3 => {
                let [count, pixels] = *self.tile_sets.get(&tile_set?)?;
                // The whole tile set is copied for each cel.
                self.allow(cells + count, pixels)?;
                let mask = long(data, 22)?;
                let tiles = inflate(data.get(48..)?, cells * 4)?;
                let is_known = |tile| long(tile, 0).is_some_and(|it| it & mask < count);
                require(tiles.chunks(4).all(is_known))
            }
            // The first frame has no earlier one to link to.
            _ => None,
        }
    }

    fn tile_set(&mut self, data: &[u8]) -> Option<()> {
        let (flags, count) = (long(data, 4)?, long(data, 8)?);
        let pixels = word(data, 12)? * word(data, 14)?;
        require(pixels > 0)?;
        let size = self.allow(count, pixels)? * self.pixel_bytes;
        let link = 8 * (flags & 1);
        if flags & 2 != 0 {
            inflate(data.get(38 + word(data, 32)? + link..)?, size)?;
        }
        let earlier = self.tile_sets.insert(long(data, 0)?, [count, pixels]);
        require(earlier.is_none())
    }
}
