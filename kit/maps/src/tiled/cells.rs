//! The cells of tile layers. They are kept from the `tiled` crate, which unpacks them without a
//! limit, reads past the end of short data, and knows neither zstd nor an element for each cell.

use super::element::Element;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use rules::grid::MAX_CELLS;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::collections::VecDeque;
use std::io::Read;

/// The bits of a gid that are no part of its tile's number.
pub const FLAGS: u32 = 0xf000_0000;
const MAX_TILES: usize = 4_000_000;
/// Empty cells pack into next to nothing, but take time to unpack.
const MAX_UNPACKED_CELLS: usize = 64_000_000;
/// Tiled frames an infinite map by whole chunks of this many tiles each way.
const CHUNK: i32 = 16;

#[derive(Clone, Copy)]
pub struct Cell {
    pub at: [i32; 2],
    /// Its tile set's place among the map's.
    pub set: usize,
    pub id: u32,
    pub flips: Flips,
}

/// The diagonal one comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

/// The part of Tiled's grid that becomes the map, in tiles.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

#[derive(Default)]
pub struct Cells {
    /// Of the map's tile sets, the lowest first.
    pub first_gids: Vec<u32>,
    /// For each tile layer in the file's order, its cells that are not empty.
    pub layers: VecDeque<Vec<Cell>>,
    tiles: usize,
    unpacked: usize,
}

impl Cells {
    /// A gid's tile set, and its tile's id there.
    pub fn find(&self, gid: u32) -> Result<(usize, u32), String> {
        let number = gid & !FLAGS;
        let set = (self.first_gids.partition_point(|it| *it <= number)).checked_sub(1);
        let set = set.ok_or_else(|| format!("the tile {number} is in no tile set"))?;
        Ok((set, number - self.first_gids[set]))
    }

    /// Moves a layer's cells here.
    pub fn take(&mut self, layer: &mut Element) -> Result<(), String> {
        let mut cells: Vec<Cell> = Vec::new();
        let name = layer.get("name").unwrap_or_default();
        for data in layer.children.iter().filter(|it| it.name == "data") {
            let read = match data.text.trim().is_empty() {
                true => (data.children.iter().filter(|it| it.name == "chunk"))
                    .try_for_each(|chunk| self.read(chunk, &chunk.text, data, &mut cells)),
                false => self.read(layer, &data.text, data, &mut cells),
            };
            read.map_err(|cause| format!("in the layer \"{name}\", {cause}"))?;
        }
        layer.children.retain(|it| it.name != "data");
        layer.set("width", "0");
        layer.set("height", "0");
        self.layers.push_back(cells);
        Ok(())
    }

    /// The part is a whole layer or one chunk of it.
    fn read(
        &mut self,
        part: &Element,
        text: &str,
        data: &Element,
        cells: &mut Vec<Cell>,
    ) -> Result<(), String> {
        let size: [u32; 2] = [part.number("width")?, part.number("height")?];
        let [left, top]: [i32; 2] = ["x", "y"].map(|it| part.number(it).unwrap_or(0));
        let count = count_cells(size)?;
        self.unpacked += count;
        if self.unpacked > MAX_UNPACKED_CELLS {
            return Err(format!(
                "the layers go over the limit of {MAX_UNPACKED_CELLS} cells in all"
            ));
        }
        let gids = gids(text, data, count)?;
        if gids.len() != count {
            let amount = if gids.len() < count { "few" } else { "many" };
            return Err(format!(
                "there are too {amount} cells for {} by {} tiles",
                size[0], size[1]
            ));
        }
        for (index, gid) in (0..).zip(gids).filter(|(_, gid)| gid & !FLAGS != 0) {
            self.tiles += 1;
            if self.tiles > MAX_TILES {
                return Err(format!(
                    "the layers go over the limit of {MAX_TILES} tiles in all"
                ));
            }
            let (set, id) = self.find(gid)?;
            let [across, down, diagonal] = [31, 30, 29].map(|bit| (gid >> bit) & 1 == 1);
            cells.push(Cell {
                at: [left + index % size[0] as i32, top + index / size[0] as i32],
                set,
                id,
                flips: Flips {
                    diagonal,
                    across,
                    down,
                },
            });
        }
        Ok(())
    }

    pub fn frame(&self, map: &tiled::Map) -> Result<Frame, String> {
        let mut frame = Frame {
            corner: [0, 0],
            size: [map.width, map.height],
        };
        if map.infinite() {
            frame.size = [1, 1];
            for axis in 0..2 {
                let chunks = (self.layers.iter().flatten()).map(|it| it.at[axis].div_euclid(CHUNK));
                if let (Some(first), Some(last)) = (chunks.clone().min(), chunks.max()) {
                    frame.corner[axis] = first * CHUNK;
                    frame.size[axis] = ((last - first + 1) * CHUNK) as u32;
                }
            }
        }
        match count_cells(frame.size)? {
            0 => Err(format!(
                "it is {} by {} tiles, so it has no cells",
                map.width, map.height
            )),
            _ => Ok(frame),
        }
    }
}

fn count_cells([width, height]: [u32; 2]) -> Result<usize, String> {
    let count = (width as usize).saturating_mul(height as usize);
    match count <= MAX_CELLS {
        true => Ok(count),
        false => Err(format!(
            "{width} by {height} tiles is over the limit of {MAX_CELLS} cells"
        )),
    }
}

/// Stops soon after `count` of them.
fn gids(text: &str, data: &Element, count: usize) -> Result<Vec<u32>, String> {
    match data.get("encoding").unwrap_or("csv") {
        "csv" => (text.split_terminator(',').map(str::trim))
            .filter(|it| !it.is_empty())
            .take(count + 1)
            .map(|it| (it.parse()).map_err(|_| format!("\"{it:.40}\" is not a tile's number")))
            .collect(),
        "base64" => {
            let letters = text
                .bytes()
                .filter(|it| !it.is_ascii_whitespace() && *it != b'=');
            let packed = (STANDARD_NO_PAD.decode(Vec::from_iter(letters)))
                .map_err(|error| format!("the base64 is damaged ({error})"))?;
            let bytes = unpack(packed, data.get("compression"), count * 4)?;
            let gids = bytes.as_chunks().0.iter().take(count + 1);
            Ok(gids.copied().map(u32::from_le_bytes).collect())
        }
        other => Err(format!("the encoding \"{other:.40}\" is unknown")),
    }
}

fn unpack(packed: Vec<u8>, compression: Option<&str>, length: usize) -> Result<Vec<u8>, String> {
    let Some(compression) = compression else {
        return Ok(packed);
    };
    let bytes = match compression {
        "zlib" => read_at_most(ZlibDecoder::new(&packed[..]), length),
        "gzip" => read_at_most(GzDecoder::new(&packed[..]), length),
        "zstd" => unpack_zstd(&packed, length),
        other => return Err(format!("the compression \"{other:.40}\" is unknown")),
    };
    bytes.ok_or_else(|| format!("the {compression} data is damaged or holds too many cells"))
}

fn read_at_most(from: impl Read, limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}

fn unpack_zstd(mut packed: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).ok()?;
    let enough = BlockDecodingStrategy::UptoBytes(limit + 1);
    let is_finished = decoder.decode_blocks(&mut packed, enough).ok()?;
    decoder.collect().filter(|_| is_finished)
}
