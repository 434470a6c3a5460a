//! A picture to draw on with `plotters`, in the game's font.

use anyhow::Context;
use image::{Rgb, RgbImage, imageops};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT_FILE: &str = "data/fonts/keepsake.ttf";
const FONT_NAME: &str = "keepsake";
/// The one size at which its pixels are the picture's.
const FONT_SIZE: i32 = 10;

type Pair = (i32, i32);
pub(crate) type Area<'a> = DrawingArea<BitMapBackend<'a>, Shift>;

pub(crate) fn paint(Rgb([red, green, blue]): Rgb<u8>) -> RGBColor {
    RGBColor(red, green, blue)
}

/// There must be a sheet before it is used.
pub(crate) fn ink(colour: Rgb<u8>) -> TextStyle<'static> {
    (FONT_NAME, FONT_SIZE).into_font().color(&paint(colour))
}

/// Whatever falls outside it is left out, which is all that can go wrong in drawing on it.
pub struct Sheet(RgbImage);

impl Sheet {
    /// The working directory must be the project's.
    pub fn new((width, height): (u32, u32), paper: Rgb<u8>) -> anyhow::Result<Self> {
        if ink(paper).font.box_size("").is_err() {
            let font = std::fs::read(FONT_FILE).context(FONT_FILE)?;
            register_font(FONT_NAME, FontStyle::Normal, font.leak())
                .map_err(|_| anyhow::anyhow!("{FONT_FILE}: it is not a font"))?;
        }
        Ok(Self(RgbImage::from_pixel(width, height, paper)))
    }

    pub(crate) fn area(&mut self) -> Area<'_> {
        let size = self.0.dimensions();
        BitMapBackend::with_buffer(&mut self.0, size).into_drawing_area()
    }

    pub fn fill_around(&mut self, (x, y): Pair, (width, height): Pair, colour: Rgb<u8>) {
        let block = RgbImage::from_pixel(width.max(0) as u32, height.max(0) as u32, colour);
        imageops::replace(
            &mut self.0,
            &block,
            (x - width / 2).into(),
            (y - height / 2).into(),
        );
    }

    pub fn write(&mut self, text: &str, start_of_baseline: Pair, colour: Rgb<u8>) {
        self.write_from(HPos::Left, text, start_of_baseline, colour);
    }

    pub fn write_centred(&mut self, text: &str, middle_of_baseline: Pair, colour: Rgb<u8>) {
        self.write_from(HPos::Center, text, middle_of_baseline, colour);
    }

    fn write_from(&mut self, side: HPos, text: &str, (x, baseline): Pair, colour: Rgb<u8>) {
        let style = ink(colour).pos(Pos::new(side, VPos::Top));
        _ = self
            .area()
            .draw_text(text, &style, (x, baseline - FONT_SIZE / 2));
    }

    pub fn enlarged(&self, scale: u32) -> RgbImage {
        let (width, height) = self.0.dimensions();
        imageops::resize(
            &self.0,
            width * scale,
            height * scale,
            imageops::FilterType::Nearest,
        )
    }
}
