//! `asefile` trusts every size and index in a file. So it is given a copy with only what the
//! frames need, and only after all of that is checked.

use crate::{Allowance, DAMAGED, FILE_HEADER, FRAME_HEADER, Tag, is_aseprite, long, tags, word};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use std::collections::HashMap;

const MAX_LAYERS: usize = 2_000;
/// Layers times frames.
const MAX_CELS: usize = 500_000;

const OLD_PALETTES: [usize; 2] = [0x0004, 0x0011];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const TILE_SET: usize = 0x2023;

/// A layer's flags.
const VISIBLE: u8 = 1;
const REFERENCE: u8 = 64;

/// A file of the first so many frames, and the tags.
pub(crate) fn safe_copy(
    bytes: &[u8],
    frames: usize,
    allowance: Allowance,
) -> Result<(Vec<u8>, Vec<Tag>), String> {
    let mut check = Check {
        allowance,
        refusal: None,
        frames,
        pixel_bytes: 0,
        layers: Vec::new(),
        deepest: 0,
        tile_sets: HashMap::new(),
        cels: HashMap::new(),
        tags: Vec::new(),
    };
    match check.copy(bytes) {
        Some(copy) => Ok((copy, check.tags)),
        None => Err(check.refusal.unwrap_or(DAMAGED.into())),
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// `None` if it is damaged or is not exactly `size` bytes.
fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let bytes = decompress_to_vec_zlib_with_limit(packed, size + 1).ok();
    bytes.filter(|it| it.len() == size)
}

/// Each step gives `None` for a file that is refused.
struct Check<'a> {
    allowance: Allowance<'a>,
    /// The cause, where it is not damage.
    refusal: Option<String>,
    frames: usize,
    pixel_bytes: usize,
    /// The tile set of each that has one.
    layers: Vec<Option<usize>>,
    /// How far inside groups the next layer can be.
    deepest: usize,
    /// How many tiles each has, and how many pixels a tile has.
    tile_sets: HashMap<usize, [usize; 2]>,
    /// How much there is to draw of each that can be linked to, by its frame and layer.
    cels: HashMap<[usize; 2], [usize; 2]>,
    tags: Vec<Tag>,
}

impl Check<'_> {
    fn copy(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        let (header, mut rest) = bytes.split_at_checked(FILE_HEADER)?;
        require(is_aseprite(bytes) && (1..=word(header, 6)?).contains(&self.frames))?;
        require(self.allow(word(header, 8)?, word(header, 10)? * self.frames)? > 0)?;
        self.pixel_bytes = word(header, 12)? / 8;
        require(matches!(self.pixel_bytes, 1 | 2 | 4))?;
        // It may have fewer frames, and it has square pixels.
        let mut copy = Vec::from(header);
        copy[6..8].copy_from_slice(&(self.frames as u16).to_le_bytes());
        copy[34..36].fill(1);
        for index in 0..self.frames {
            let frame: &[u8];
            (frame, rest) = rest.split_at_checked(long(rest, 0)?)?;
            copy.extend(self.frame(index, frame)?);
        }
        Some(copy)
    }

    fn frame(&mut self, index: usize, bytes: &[u8]) -> Option<Vec<u8>> {
        let (header, mut rest) = bytes.split_at_checked(FRAME_HEADER)?;
        let chunks = match long(header, 12)? {
            0 => word(header, 6)?,
            chunks => chunks,
        };
        let (mut copy, mut kept) = (Vec::from(header), 0u32);
        for _ in 0..chunks {
            let chunk: &[u8];
            (chunk, rest) = rest.split_at_checked(long(rest, 0)?)?;
            let (kind, data) = (word(chunk, 4)?, chunk.get(6..)?);
            match kind {
                CEL => self.cel(index, data)?,
                _ if index > 0 => continue,
                LAYER => self.layer(data)?,
                TILE_SET => self.tile_set(data)?,
                PALETTE => require(long(data, 8)? <= 0xFFFF)?,
                TAGS => {
                    self.tags = tags::read(data, self.frames)?;
                    continue;
                }
                _ if OLD_PALETTES.contains(&kind) => {}
                _ => continue,
            }
            let flags = copy.len() + 6;
            copy.extend(chunk);
            // Aseprite shows such a layer to draw over, and does not export it.
            if kind == LAYER && copy[flags] & REFERENCE != 0 {
                copy[flags] &= !VISIBLE;
            }
            kept += 1;
            require(kept <= 4 * MAX_LAYERS as u32)?;
        }
        let length = copy.len() as u32;
        copy[..4].copy_from_slice(&length.to_le_bytes());
        copy[6..8].fill(0);
        copy[12..16].copy_from_slice(&kept.to_le_bytes());
        Some(copy)
    }

    /// Gives the product, which is then known to be small.
    fn allow(&mut self, across: usize, down: usize) -> Option<usize> {
        let size = [across, down].map(|it| u32::try_from(it).unwrap_or(u32::MAX));
        self.refusal = (self.allowance)(size).err();
        self.refusal.is_none().then(|| across * down)
    }

    fn layer(&mut self, data: &[u8]) -> Option<()> {
        let most = MAX_LAYERS.min(MAX_CELS / self.frames);
        if self.layers.len() == most {
            self.refusal = Some(format!("it is over the limit of {most} layers"));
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

    fn cel(&mut self, frame: usize, data: &[u8]) -> Option<()> {
        const LINKED: usize = 1;
        let (layer, kind) = (word(data, 0)?, word(data, 7)?);
        let tile_set = *self.layers.get(layer)?;
        if kind == LINKED {
            let [across, down] = *self.cels.get(&[word(data, 16)?, layer])?;
            return self.allow(across, down).map(drop);
        }
        let mut drawn = [word(data, 16)?, word(data, 18)?];
        let cells = self.allow(drawn[0], drawn[1])?;
        match kind {
            0 => require(data.len() >= 20 + cells * self.pixel_bytes)?,
            2 => drop(inflate(data.get(20..)?, cells * self.pixel_bytes)?),
            3 => {
                let [count, pixels] = *self.tile_sets.get(&tile_set?)?;
                // The whole tile set is copied for each cel.
                drawn = [cells + count, pixels];
                self.allow(drawn[0], drawn[1])?;
                let mask = long(data, 22)?;
                let tiles = inflate(data.get(48..)?, cells * 4)?;
                let is_known = |tile| long(tile, 0).is_some_and(|it| it & mask < count);
                require(tiles.chunks(4).all(is_known))?;
            }
            _ => return None,
        }
        self.cels.insert([frame, layer], drawn);
        Some(())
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
