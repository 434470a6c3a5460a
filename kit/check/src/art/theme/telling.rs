//! Telling a sheet's layout from its pixels.
//!
//! In the right layout, quarters that show the same thing, such as a top edge, look alike.

use super::layout::Layout;
use crate::art::picture::is_blank;
use image::RgbaImage;
use std::collections::HashMap;

/// In pixels. Smaller tiles are more likely the details of one.
const SMALLEST_TILE: u32 = 8;
/// With a higher misfit than this, a square sheet is taken for one tile.
const WORST_MISFIT: f32 = 0.65;
/// A sheet that is blank just where a layout has no tiles is very likely in that layout.
const HOLES_WEIGHT: f32 = 0.1;
/// A mask's bit for the neighbour below.
const BELOW: u8 = 16;

/// The mean colour of each quarter of a picture, which evens out its grain.
type Gist = [f32; 16];

fn gist(part: &RgbaImage) -> Gist {
    let (mut sums, (width, height)) = ([0.0; 16], part.dimensions());
    for (x, y, pixel) in part.enumerate_pixels() {
        let block = 4 * (2 * x / width + 2 * (2 * y / height)) as usize;
        let [red, green, blue, alpha] = pixel.0.map(|it| f32::from(it) / 255.0);
        for (sum, value) in sums[block..].iter_mut().zip([red, green, blue, 1.0]) {
            *sum += value * alpha / (width * height) as f32;
        }
    }
    sums
}

/// How much the members of each group differ from one another, if any has two.
fn variance<'a>(groups: impl Iterator<Item = &'a Vec<Gist>>) -> Option<f32> {
    let (mut squares, mut freedom) = (0.0, 0);
    for group in groups {
        for at in 0..16 {
            let mean = group.iter().map(|it| it[at]).sum::<f32>() / group.len() as f32;
            squares += group.iter().map(|it| (it[at] - mean).powi(2)).sum::<f32>();
        }
        freedom += group.len() - 1;
    }
    (freedom > 0).then(|| squares / freedom as f32)
}

/// Near 0 if the layout explains the sheet, and near 1 if it explains nothing. `None` if the sheet
/// cannot be cut that way.
fn misfit(layout: Layout, sheet: &RgbaImage) -> Option<f32> {
    let grid = layout
        .grid(sheet)
        .filter(|it| it.tile[0] == it.tile[1] && it.tile[0] >= SMALLEST_TILE)?;
    let mut blank = layout.walls();
    let count = blank.len();
    blank.retain(|it| is_blank(&grid.cut(sheet, it.0)));
    let (mut by_shape, mut by_quarter) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    // Seen from above, a wall's front may reach up into the top half of its tile.
    let mut by_front = HashMap::<_, Vec<_>>::new();
    for piece in
        (layout.pieces().into_iter()).filter(|piece| blank.iter().all(|it| it.0 != piece.cell))
    {
        let gist = gist(&grid.cut_quarter(sheet, piece.cell, piece.from));
        by_shape
            .entry((piece.from, piece.shape()))
            .or_default()
            .push(gist);
        let has_front = piece.serves.map(|it| it.1 & BELOW == 0);
        by_front
            .entry((piece.from, piece.shape(), has_front))
            .or_default()
            .push(gist);
        by_quarter.entry(piece.from).or_default().push(gist);
    }
    let within = [variance(by_shape.values()), variance(by_front.values())];
    let (within, overall) = (
        within.into_iter().flatten().reduce(f32::min),
        variance(by_quarter.values())?,
    );
    let share = within
        .filter(|_| overall > 1e-7)
        .map_or(1.0, |it| it / overall);
    let used = Vec::from_iter(layout.pieces().into_iter().map(|it| it.cell));
    let unused = (0..layout.columns * layout.rows()).filter(|it| !used.contains(it));
    let has_holes = unused
        .map(|it| is_blank(&grid.cut(sheet, it)))
        .reduce(|a, b| a && b);
    let weight = if has_holes == Some(true) {
        HOLES_WEIGHT
    } else {
        1.0
    };
    (4 * blank.len() <= count).then_some(share * weight)
}

pub fn likeliest(sheet: &RgbaImage) -> Layout {
    let fitting = Layout::ALL
        .into_iter()
        .filter_map(|it| Some((it, misfit(it, sheet)?)));
    let best = fitting.min_by(|a, b| a.1.total_cmp(&b.1));
    let is_oblong = sheet.width() != sheet.height();
    best.filter(|it| is_oblong || it.1 < WORST_MISFIT)
        .map_or(Layout::ONE, |it| it.0)
}
