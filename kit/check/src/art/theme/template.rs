//! A sheet to paint over.

use super::joining::sheet_stem;
use super::layout::{Grid, Layout, QUARTERS, Shape};
use crate::art::batch::{Batch, names};
use crate::art::picture::png_of;
use anyhow::Context;
use image::{Rgba, RgbaImage};
use sim::space::TILE_PIXELS;
use std::path::PathBuf;

/// From a wall's edge inwards.
const RIM: [[u8; 3]; 3] = [[0x0d, 0x0b, 0x1e], [0xe2, 0xe6, 0xf0], [0x96, 0x9e, 0xaf]];
/// By turns, so that the tiles can be told apart.
const INSIDE: [[u8; 3]; 2] = [[0x4a, 0x55, 0x7c], [0x44, 0x4e, 0x74]];

/// `tile` must be even.
pub(super) fn template(layout: Layout, tile: u32) -> RgbaImage {
    let (columns, half) = (layout.columns, tile / 2);
    let grid = Grid {
        tile: [tile; 2],
        gap: 0,
        columns,
    };
    let mut sheet = RgbaImage::new(columns * tile, layout.rows() * tile);
    for piece in layout.pieces() {
        let Some(((quarter, _), shape)) = piece.serves.zip(piece.shape()) else {
            continue;
        };
        let [left, top] = grid.quarter_corner(piece.cell, piece.from);
        let inside = INSIDE[(piece.cell % columns + piece.cell / columns) as usize % 2];
        for (x, y) in (0..half).flat_map(|x| (0..half).map(move |y| (x, y))) {
            let from_edge = |at: usize, it| {
                if QUARTERS[quarter][at] == 0 {
                    it
                } else {
                    half - 1 - it
                }
            };
            let (across, down) = (from_edge(0, x), from_edge(1, y));
            let depth = match shape {
                Shape::OuterCorner => across.min(down),
                Shape::Side => across,
                Shape::End => down,
                Shape::InnerCorner => across.max(down),
                Shape::Inside => tile,
            };
            let [red, green, blue] = *RIM.get(depth as usize).unwrap_or(&inside);
            sheet.put_pixel(left + x, top + y, Rgba([red, green, blue, u8::MAX]));
        }
    }
    sheet
}

/// Writes it where the theme with this name will keep its sheet, and gives its file.
pub fn write_template(theme: &str, layout: Layout) -> anyhow::Result<PathBuf> {
    let (folder, mut batch) = (super::new_folder(theme)?, Batch::default());
    let file = names(&folder, &sheet_stem(layout), "png").find(|it| !rules::files::exists(it));
    let file = file.context("Pick another name.")?;
    batch.add(&file, &png_of(&template(layout, TILE_PIXELS as u32))?)?;
    batch.keep();
    Ok(file)
}
