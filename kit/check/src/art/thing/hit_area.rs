//! Fitting a simple shape to a picture's pixels.

use fyrox::core::algebra::Vector2;
use fyrox::scene::dim2::collider::ColliderShape;
use image::RgbaImage;
use sim::space::Vec2;

/// Counted from a frame's top left corner, rightwards and downwards, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitArea {
    Box { middle: Vec2, half: Vec2 },
    Ball { middle: Vec2, radius: f32 },
}

/// The middle of each pixel that shows in any frame. A glow or a shadow does not count.
pub(super) fn solid_pixels(strip: &RgbaImage, frames: u32) -> Vec<Vec2> {
    let (width, strongest) = (
        strip.width() / frames,
        strip.pixels().map(|it| it[3]).max().unwrap_or(0),
    );
    let is_solid =
        |&(x, y): &(u32, u32)| (0..frames).any(|it| strip[(it * width + x, y)][3] > strongest / 2);
    let all = (0..strip.height()).flat_map(|y| (0..width).map(move |x| (x, y)));
    all.filter(is_solid)
        .map(|(x, y)| Vec2::new(x as f32, y as f32).add_scalar(0.5))
        .collect()
}

impl HitArea {
    pub(super) fn around(pixels: &[Vec2]) -> Self {
        let [low, high] = [Vec2::inf, Vec2::sup].map(|pick| {
            pixels
                .iter()
                .copied()
                .reduce(|a, b| pick(&a, &b))
                .unwrap_or_default()
        });
        Self::Box {
            middle: (low + high) / 2.0,
            half: ((high - low) / 2.0).add_scalar(0.5),
        }
    }

    /// One of their size, at their centre of mass.
    pub(super) fn ball_like(pixels: &[Vec2]) -> Self {
        let (sum, count): (Vector2<f64>, _) =
            (pixels.iter().map(|it| it.cast()).sum(), pixels.len() as f32);
        Self::Ball {
            middle: sum.cast::<f32>() / count,
            radius: (count / std::f32::consts::PI).sqrt(),
        }
    }

    /// From 0 to 1: how much of all that either covers is covered by both.
    fn likeness(self, pixels: &[Vec2]) -> f32 {
        let count = pixels.len() as f32;
        match self {
            Self::Box { half, .. } => count / (4.0 * half.product()),
            Self::Ball { middle, radius } => {
                let shared = pixels
                    .iter()
                    .filter(|&it| (it - middle).norm() <= radius)
                    .count() as f32;
                shared / (2.0 * count - shared)
            }
        }
    }

    /// The box or the ball, whichever is more like them.
    pub(super) fn fitted(pixels: &[Vec2]) -> Self {
        let (ball, around) = (Self::ball_like(pixels), Self::around(pixels));
        match ball.likeness(pixels) > around.likeness(pixels) {
            true => ball,
            false => around,
        }
    }

    pub fn middle(self) -> Vec2 {
        let (Self::Box { middle, .. } | Self::Ball { middle, .. }) = self;
        middle
    }

    pub(super) fn shape(self, tile_pixels: f32) -> ColliderShape {
        match self {
            Self::Box { half, .. } => {
                ColliderShape::cuboid(half.x / tile_pixels, half.y / tile_pixels)
            }
            Self::Ball { radius, .. } => ColliderShape::ball(radius / tile_pixels),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::Rgba;

    fn fitted(frames: u32, alpha: impl Fn(f32, f32) -> u8) -> HitArea {
        let pixel = |x, y| Rgba([9, 9, 9, alpha(x as f32 + 0.5, y as f32 + 0.5)]);
        HitArea::fitted(&solid_pixels(
            &RgbaImage::from_fn(16 * frames, 16, pixel),
            frames,
        ))
    }

    #[test]
    fn a_round_thing_gets_a_ball_that_leaves_out_its_glow() {
        let glowing = |x: f32, y: f32| {
            if (x - 6.0).hypot(y - 9.0) < 5.0 {
                255
            } else {
                60
            }
        };
        let HitArea::Ball { middle, radius } = fitted(1, glowing) else {
            panic!("it got a box");
        };
        assert_eq!((middle, radius.round()), (Vec2::new(6.0, 9.0), 5.0));
    }

    #[test]
    fn a_low_thing_gets_a_box_around_all_of_its_frames() {
        let growing = |x: f32, y: f32| {
            if y > 12.0 - 2.0 * (x / 16.0).floor() {
                255
            } else {
                0
            }
        };
        let (middle, half) = (Vec2::new(8.0, 13.0), Vec2::new(8.0, 3.0));
        assert_eq!(fitted(2, growing), HitArea::Box { middle, half });
    }
}
