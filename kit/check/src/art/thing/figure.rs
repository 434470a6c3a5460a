//! A thing's picture, with its frames and its size in the world.

use super::hit_area::{HitArea, solid_pixels};
use crate::art::Picture;
use fyrox::core::math::Rect;
use fyrox::scene::dim2::collider::ColliderShape;
use image::RgbaImage;
use sim::problem::FileProblem;
use sim::space::{TILE_PIXELS, Vec2, half_view};
use std::path::Path;

/// As many as the Sprite script plays.
const MOST_FRAMES: u32 = 64;
/// In pixels. A larger frame is taken to be drawn more finely than the game's own art.
const LARGEST_USUAL_FRAME: u32 = 64;

/// What is left out is told from the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cutting {
    /// How many lie side by side.
    pub frames: Option<u32>,
    /// How many of its pixels go across one tile.
    pub tile_pixels: Option<u32>,
}

pub struct Figure {
    pub picture: Picture,
    pub frames: u32,
    pub tile_pixels: u32,
    pixels: Vec<Vec2>,
}

/// A row of squares is a row of frames, unless one shape runs on through them, as a plank does.
fn likely_frames(strip: &RgbaImage) -> u32 {
    let (width, side) = strip.dimensions();
    let runs_on = |seam: u32| {
        (0..side).any(|y| {
            [0, 1]
                .iter()
                .all(|back| strip[(seam * side - back, y)][3] > 0)
        })
    };
    match width / side {
        count @ 2..=MOST_FRAMES if width.is_multiple_of(side) && !(1..count).all(runs_on) => count,
        _ => 1,
    }
}

impl Figure {
    pub fn read(file: &Path, cutting: Cutting) -> Result<Self, FileProblem> {
        let picture = Picture::read(file)?;
        let (width, height) = picture.pixels.dimensions();
        let frames = picture.has_own_frames().then_some(1).or(cutting.frames);
        let frames = frames.unwrap_or_else(|| likely_frames(&picture.pixels));
        if !(1..=MOST_FRAMES).contains(&frames) {
            return Err(picture.problem(format!("it can have from 1 to {MOST_FRAMES} frames")));
        }
        if !width.is_multiple_of(frames) {
            return Err(picture.problem(format!(
                "its {width} pixels do not divide into {frames} frames"
            )));
        }
        let longest = (width / frames).max(height);
        let likely = match longest {
            ..=LARGEST_USUAL_FRAME => TILE_PIXELS as u32,
            _ => longest.div_ceil(2),
        };
        let tile_pixels = cutting.tile_pixels.unwrap_or(likely);
        // The tools take a wider picture for a backdrop.
        let largest = half_view().x.ceil() - 1.0;
        if longest as f32 > largest * tile_pixels as f32 {
            return Err(picture.problem(format!(
                "a thing can be {largest} tiles each way; give a tile more pixels"
            )));
        }
        let pixels = solid_pixels(&picture.pixels, frames);
        Ok(Self {
            picture,
            frames,
            tile_pixels,
            pixels,
        })
    }

    /// In pixels.
    pub fn frame(&self) -> Vec2 {
        let (width, height) = self.picture.pixels.dimensions();
        Vec2::new((width / self.frames) as f32, height as f32)
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        self.frame() / self.tile_pixels as f32
    }

    pub(super) fn first_frame(&self) -> Rect<f32> {
        Rect::new(0.0, 0.0, 1.0 / self.frames as f32, 1.0)
    }

    /// A solid thing gets a box, so that it can be stood on.
    pub fn hit_area(&self, is_solid: bool) -> HitArea {
        match is_solid {
            true => HitArea::around(&self.pixels),
            false => HitArea::fitted(&self.pixels),
        }
    }

    /// The engine stops passing a prefab's fields on at a collider that has become another kind.
    pub(super) fn hit_area_like(&self, original: &ColliderShape) -> Option<HitArea> {
        match original {
            ColliderShape::Ball(_) => Some(HitArea::ball_like(&self.pixels)),
            ColliderShape::Cuboid(_) => Some(HitArea::around(&self.pixels)),
            _ => None,
        }
    }

    /// From the middle of the picture to that of a hit area, in the world.
    pub(super) fn way_to(&self, area: HitArea) -> Vec2 {
        (self.frame() / 2.0 - area.middle()) / self.tile_pixels as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::Rgba;

    #[test]
    fn a_strip_of_shapes_has_frames_and_a_plank_has_one() {
        let strip = |is_drawn: fn(u32) -> bool| {
            RgbaImage::from_fn(48, 16, |x, _| Rgba([255 * u8::from(is_drawn(x)); 4]))
        };
        assert_eq!(likely_frames(&strip(|x| x % 16 > 2)), 3);
        assert_eq!(likely_frames(&strip(|x| x > 2)), 1);
    }
}
