//! A level as a picture, drawn with no graphics card. The editor does it too, so no script is cast.

mod patches;
mod raster;
mod sheet;

use crate::Level;
use crate::picture;
use crate::problem::FileProblem;
use crate::space::{Vec2, mirror, tile_at};
use fyrox::core::pool::Handle;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{graph::Graph, node::Node};
use image::{Rgb, RgbImage, buffer::ConvertBuffer};
use patches::Patches;
use raster::Window;
use rules::clock::{Instant, rest};
use rules::grid::Cell;
use rules::run::Setup;
use std::num::NonZeroU32;
use std::time::Duration;

/// The largest level has 64 million at the game's own scale.
pub const MAX_PIXELS: u64 = 100_000_000;

/// A level list's picture, in pixels.
const CARD: [u32; 2] = [112, 56];
/// Each pixel of a card is chosen from this many samples each way.
const CARD_SAMPLES: u32 = 4;
/// How many tiles a card shows across. More would be too small to make out.
const CARD_SPAN: [f32; 2] = [14.0, 56.0];
const LOADING_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its picture would be {width} by {height} pixels, and the limit is {MAX_PIXELS} in all")]
pub struct TooLarge {
    pub width: u64,
    pub height: u64,
}

/// All that a scene shows. Taking it is quick, and another thread can do the drawing.
pub struct Portrait(Patches);

impl Portrait {
    /// Of the nodes under `root`, as they stand.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        Self(Patches::of(graph, root))
    }

    /// A level that is assembled from parts has to be started, and shows where that begins.
    pub fn of_level(level: &Level) -> Result<Self, FileProblem> {
        let whole = |graph: &Graph| Self::of(graph, graph.get_root());
        Ok(match level.mode.parts() {
            Some(_) => whole(&level.start(Setup::default())?.graph),
            None => whole(&level.scene.graph),
        })
    }

    /// A scene is read before its pictures are. Any that is drawn too soon comes out pink.
    pub fn is_loading(&self) -> bool {
        self.0.materials.iter().any(sheet::is_loading)
    }

    /// Not for a window's own thread.
    pub fn wait_for_pictures(&self) {
        let started = Instant::now();
        while self.is_loading() && started.elapsed() < LOADING_PATIENCE {
            rest(Duration::from_millis(1));
        }
    }

    /// The cell in the picture's lower left corner.
    pub fn corner(&self) -> Cell {
        // An assembled level has its tiles' corners on whole numbers, and not their middles.
        tile_at(mirror(self.0.frame.min.add_scalar(0.25)))
    }

    /// The whole level. Each pixel takes the colour at its very middle, so tiles come out exactly as
    /// their sheet has them when `tile_pixels` is their size there.
    pub fn draw(&self, tile_pixels: NonZeroU32) -> Result<RgbImage, TooLarge> {
        let (frame, scale) = (self.0.frame, f64::from(tile_pixels.get()));
        let size = (frame.max - frame.min).map(|tiles| (f64::from(tiles) * scale).round());
        let [width, height] = size.map(|pixels| (pixels as u64).max(1)).into();
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(TooLarge { width, height });
        }
        let window = Window {
            top_left: Vec2::new(frame.min.x, frame.max.y),
            scale,
            size: [width as u32, height as u32],
        };
        Ok(raster::draw(&self.0, window))
    }

    /// As much of the level around its hero as fills a card of a level list.
    pub fn card(&self) -> Option<TextureResource> {
        let (frame, shape) = (self.0.frame, CARD[0] as f32 / CARD[1] as f32);
        let whole = frame.max - frame.min;
        let across = (whole.x.min(whole.y * shape)).clamp(CARD_SPAN[0], CARD_SPAN[1]);
        let half = Vec2::new(across, across / shape) / 2.0;
        let (low, high) = (frame.min + half, frame.max - half);
        let wanted = self.0.hero.unwrap_or((low + high) / 2.0);
        let middle = wanted.zip_zip_map(&low, &high, |wanted, low, high| match low <= high {
            true => wanted.clamp(low, high),
            false => (low + high) / 2.0,
        });
        let size = CARD.map(|pixels| pixels * CARD_SAMPLES);
        let window = Window {
            top_left: middle + mirror(half),
            scale: f64::from(size[0]) / f64::from(across),
            size,
        };
        let large = raster::draw(&self.0, window);
        let small = RgbImage::from_fn(CARD[0], CARD[1], |x, y| typical_sample(&large, x, y));
        let texture = picture::from_pixels(&small.convert(), picture::pixel_art()).ok()?;
        Some(TextureResource::new_embedded(texture))
    }
}

/// The one that is most like all of them, so that a card keeps to its level's own colours.
fn typical_sample(large: &RgbImage, x: u32, y: u32) -> Rgb<u8> {
    let side = CARD_SAMPLES;
    let samples = (0..side * side).map(|at| large[(x * side + at % side, y * side + at / side)]);
    let sums = [0, 1, 2].map(|channel| {
        samples
            .clone()
            .map(|it| u32::from(it[channel]))
            .sum::<u32>()
    });
    let oddness = |sample: &Rgb<u8>| {
        let apart = sample.0.iter().zip(sums);
        let apart = apart.map(|(&own, sum)| sum.abs_diff(u32::from(own) * side * side).pow(2));
        apart.sum::<u32>()
    };
    samples.min_by_key(oddness).unwrap_or(Rgb([0; 3]))
}

/// The picture for the card of a level that has none of its own. It waits for the level's pictures.
pub fn card(graph: &Graph, root: Handle<Node>) -> Option<TextureResource> {
    let portrait = Portrait::of(graph, root);
    portrait.wait_for_pictures();
    portrait.card()
}
