//! Drawing blocks, lines and text in the game's font on a picture.

use anyhow::Context;
use fontdue::{Font, FontSettings};
use image::{Rgb, RgbImage, imageops};

const FONT_FILE: &str = "data/fonts/keepsake.ttf";
const FONT_SIZE: f32 = 10.0;

type Pair = (i32, i32);

/// Whatever falls outside it is left out.
pub struct Sheet {
    picture: RgbImage,
    font: Font,
}

impl Sheet {
    /// The working directory must be the project's.
    pub fn new((width, height): (u32, u32), paper: Rgb<u8>) -> anyhow::Result<Self> {
        let font = std::fs::read(FONT_FILE).context(FONT_FILE)?;
        Ok(Self {
            picture: RgbImage::from_pixel(width, height, paper),
            font: Font::from_bytes(font, FontSettings::default())
                .map_err(|cause| anyhow::anyhow!("{FONT_FILE}: {cause}"))?,
        })
    }

    pub fn fill(&mut self, (x, y): Pair, (width, height): Pair, colour: Rgb<u8>) {
        let block = RgbImage::from_pixel(width.max(0) as u32, height.max(0) as u32, colour);
        imageops::replace(&mut self.picture, &block, x.into(), y.into());
    }

    pub fn fill_around(&mut self, (x, y): Pair, size: Pair, colour: Rgb<u8>) {
        self.fill((x - size.0 / 2, y - size.1 / 2), size, colour);
    }

    pub fn line(&mut self, from: Pair, to: Pair, colour: Rgb<u8>) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let steps = across.abs().max(down.abs());
        for step in 0..steps {
            let place = (from.0 + across * step / steps, from.1 + down * step / steps);
            self.fill(place, (1, 1), colour);
        }
    }

    pub fn width_of(&self, text: &str) -> i32 {
        text.chars()
            .map(|letter| self.font.metrics(letter, FONT_SIZE).advance_width.round() as i32)
            .sum()
    }

    pub fn write(&mut self, text: &str, (mut x, baseline): Pair, colour: Rgb<u8>) {
        for letter in text.chars() {
            let (glyph, coverage) = self.font.rasterize(letter, FONT_SIZE);
            let top = baseline - glyph.ymin - glyph.height as i32;
            let width = glyph.width as i32;
            for (index, _) in (0..).zip(coverage).filter(|&(_, covered)| covered > 127) {
                let place = (x + glyph.xmin + index % width, top + index / width);
                self.fill(place, (1, 1), colour);
            }
            x += glyph.advance_width.round() as i32;
        }
    }

    pub fn write_centred(&mut self, text: &str, (x, baseline): Pair, colour: Rgb<u8>) {
        self.write(text, (x - self.width_of(text) / 2, baseline), colour);
    }

    pub fn enlarged(&self, scale: u32) -> RgbImage {
        let (width, height) = self.picture.dimensions();
        let filter = imageops::FilterType::Nearest;
        imageops::resize(&self.picture, width * scale, height * scale, filter)
    }
}
