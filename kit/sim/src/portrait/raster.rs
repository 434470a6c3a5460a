//! Painting patches, unlit and unfiltered, as the game's own render pass does.

use super::patches::{Cutting, Patch, Patches, Quad, Spread};
use super::sheet::{Sheet, texture_of};
use crate::picture::INK;
use crate::space::Vec2;
use fyrox::fxhash::FxHashMap;
use image::{Rgb, RgbImage};
use std::ops::Range;

/// Where in a pixel its colour is taken. Just past the middle, an edge that runs through the middle
/// falls on the same side everywhere, whatever the rounding.
const SAMPLE: f64 = 0.5 + 1.0 / 4096.0;
/// A backdrop goes on upwards in the commonest of so many colours along its top, so that no star leaves a streak.
const SKY_SAMPLES: u32 = 15;

#[derive(Clone, Copy)]
pub struct Window {
    /// In tiles rightwards and upwards.
    pub top_left: Vec2,
    /// In pixels to the tile.
    pub scale: f64,
    pub size: [u32; 2],
}

pub fn draw(patches: &Patches, window: Window) -> RgbImage {
    let [width, height] = window.size;
    let mut image = RgbImage::from_pixel(width, height, Rgb([INK.r, INK.g, INK.b]));
    let textures = Vec::from_iter(patches.materials.iter().map(texture_of));
    // Many materials may show one picture.
    let mut sheets = FxHashMap::default();
    for patch in &patches.all {
        let area = window.area_of(patch);
        if area.iter().any(Range::is_empty) {
            continue;
        }
        let texture = patch.paint.and_then(|(it, _)| textures[it].as_ref());
        let sheet = sheets.entry(texture.map(|it| it.key()));
        let sheet = sheet.or_insert_with(|| Sheet::of(texture));
        paint(
            &mut image,
            window.to_pixels(patch.place),
            area,
            patch,
            sheet,
        );
    }
    image
}

/// A quad's corner and its two sides.
type Exact = [[f64; 2]; 3];

fn exact(quad: Quad, [x, y]: [f64; 2]) -> Exact {
    [quad.corner, quad.across, quad.down].map(|it| [f64::from(it.x) * x, f64::from(it.y) * y])
}

impl Window {
    fn to_pixels(self, quad: Quad) -> Exact {
        let corner = quad.corner - self.top_left;
        exact(Quad { corner, ..quad }, [self.scale, -self.scale])
    }

    /// The columns and rows that a patch may cover.
    fn area_of(self, patch: &Patch) -> [Range<u32>; 2] {
        let [corner, across, down] = self.to_pixels(patch.place);
        let [columns, rows] = [0, 1].map(|axis| {
            let low = corner[axis] + across[axis].min(0.0) + down[axis].min(0.0);
            let high = low + across[axis].abs() + down[axis].abs();
            low as u32..(high.ceil() as u32).min(self.size[axis])
        });
        match patch.spread {
            Spread::None => [columns, rows],
            Spread::Sideways => [0..self.size[0], rows],
            Spread::SidewaysAndUp => [0..self.size[0], 0..rows.end],
        }
    }
}

fn paint(image: &mut RgbImage, place: Exact, area: [Range<u32>; 2], patch: &Patch, sheet: &Sheet) {
    let ([corner, across, down], [columns, rows]) = (place, area);
    let extent = across[0] * down[1] - across[1] * down[0];
    if !extent.is_normal() {
        return;
    }
    let [source, right, below] = match patch.paint {
        Some((_, Cutting::Pixels(quad))) => exact(quad, [1.0; 2]),
        Some((_, Cutting::Shares(quad))) => exact(quad, sheet.size()),
        None => Exact::default(),
    };
    // Both count from 0 to 1, across and down the patch.
    let colour_at = |s: f64, t: f64| {
        sheet.colour_at(
            source[0] + s * right[0] + t * below[0],
            source[1] + s * right[1] + t * below[1],
        )
    };
    let top =
        (0..SKY_SAMPLES).map(|it| colour_at((f64::from(it) + 0.5) / f64::from(SKY_SAMPLES), 1e-6));
    let count = |colour: &[u8; 4]| top.clone().filter(|it| it == colour).count();
    let sky = (patch.spread == Spread::SidewaysAndUp).then(|| top.clone().max_by_key(count));
    let tint = [patch.tint.r, patch.tint.g, patch.tint.b, patch.tint.a];
    for y in rows {
        for x in columns.clone() {
            let dx = f64::from(x) + SAMPLE - corner[0];
            let dy = f64::from(y) + SAMPLE - corner[1];
            let s = (dx * down[1] - dy * down[0]) / extent;
            let t = (dy * across[0] - dx * across[1]) / extent;
            let is_across = (0.0..1.0).contains(&s) || patch.spread != Spread::None;
            let colour = match is_across && (0.0..1.0).contains(&t) {
                true => Some(colour_at(s, t)),
                false => sky
                    .flatten()
                    .filter(|_| f64::from(y) < corner[1] + down[1].min(0.0)),
            };
            if let Some(colour) = colour {
                blend(&mut image[(x, y)].0, colour, tint);
            }
        }
    }
}

/// It rounds where Tiled does, so that an imported map comes out the same.
fn blend(under: &mut [u8; 3], colour: [u8; 4], tint: [u8; 4]) {
    const WHOLE: u32 = 255 * 255;
    let times = |value: u32, share: u8| (value * u32::from(share) + 127) / 255;
    let (opacity, alpha) = (u32::from(tint[3]), colour[3]);
    for (channel, under) in under.iter_mut().enumerate() {
        let own = times(times(colour[channel].into(), tint[channel]), alpha);
        let mixed = own * opacity * 255 + u32::from(*under) * (WHOLE - u32::from(alpha) * opacity);
        *under = ((mixed + WHOLE / 2) / WHOLE) as u8;
    }
}
