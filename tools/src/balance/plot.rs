//! A balance report as a picture, in the game's palette and font.

use crate::sheet::Sheet;
use anyhow::Context;
use image::{ImageFormat, Rgb, RgbImage};
use std::io::Cursor;
use std::path::Path;

/// Lengths are in art pixels, and the picture is then enlarged.
const SCALE: u32 = 2;
const WIDTH: i32 = 720;
const MARGIN: i32 = 12;
const ROW: i32 = 11;
const HEADING: i32 = 2 * ROW;
const GRAPH_HEIGHT: i32 = 120;
const BAR_COLUMNS: usize = 3;
/// More bars than this go into columns.
const LONGEST_LIST: usize = 12;

const PAPER: Rgb<u8> = Rgb([0x16, 0x1a, 0x35]);
const RULE: Rgb<u8> = Rgb([0x2b, 0x3d, 0x68]);
const SOFT: Rgb<u8> = Rgb([0xad, 0xc4, 0xdf]);
const INK: Rgb<u8> = Rgb([0xee, 0xf3, 0xf8]);
const GOLD: Rgb<u8> = Rgb([0xff, 0xc9, 0x3c]);
const BLUE: Rgb<u8> = Rgb([0x7d, 0x9b, 0xc4]);
const RED: Rgb<u8> = Rgb([0xe6, 0x39, 0x4f]);
const GREEN: Rgb<u8> = Rgb([0x2a, 0xa8, 0x89]);
const PINK: Rgb<u8> = Rgb([0xff, 0x7f, 0x9c]);
const LINE_COLOURS: [Rgb<u8>; 5] = [GOLD, GREEN, PINK, BLUE, INK];

#[derive(Clone, Debug)]
pub struct Plot {
    pub title: String,
    /// From the top down.
    pub charts: Vec<Chart>,
}

#[derive(Clone, Debug)]
pub enum Chart {
    Lines {
        title: String,
        x_label: String,
        lines: Vec<Line>,
    },
    /// In the order given, down each column in turn, and all to one scale.
    Bars { title: String, bars: Vec<Bar> },
}

#[derive(Clone, Debug)]
pub struct Line {
    pub label: String,
    /// At 1, 2 and so on.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    /// Drawn in red.
    pub flagged: bool,
}

/// From the least value to the greatest, and zero.
struct Range {
    low: f64,
    high: f64,
}

impl Range {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) = finite.fold((0.0, 0.0), |(low, high), value: f64| {
            (value.min(low), value.max(high))
        });
        Self {
            low,
            high: if high > low { high } else { 1.0 },
        }
    }

    /// Widens it to round numbers, and gives those.
    fn round(&mut self) -> Vec<f64> {
        let rough = (self.high - self.low) / 5.0;
        let power = 10f64.powf(rough.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|step| step * power);
        let step = steps.find(|&step| step >= rough).unwrap_or(10.0 * power);
        let (first, last) = ((self.low / step).floor(), (self.high / step).ceil());
        (self.low, self.high) = (first * step, last * step);
        let marks = first as i64..=last as i64;
        marks.map(|mark| mark as f64 * step).collect()
    }

    fn place(&self, value: f64, length: i32) -> i32 {
        let share = (value - self.low) / (self.high - self.low);
        (share.clamp(0.0, 1.0) * f64::from(length)).round() as i32
    }
}

/// To about three figures.
fn figure(value: f64) -> String {
    let unit = match value.abs() {
        100.0.. => 1.0,
        10.0.. => 10.0,
        _ => 100.0,
    };
    // Adding zero drops the sign of a negative one.
    ((value * unit).round() / unit + 0.0).to_string()
}

fn rows_for(bars: &[Bar]) -> usize {
    (bars.len().div_ceil(BAR_COLUMNS)).max(bars.len().clamp(1, LONGEST_LIST))
}

impl Chart {
    fn height(&self) -> i32 {
        match self {
            Self::Lines { .. } => HEADING + GRAPH_HEIGHT + 3 * ROW + MARGIN,
            Self::Bars { bars, .. } => HEADING + rows_for(bars) as i32 * ROW + MARGIN,
        }
    }

    fn draw(&self, sheet: &mut Sheet, top: i32) {
        let (Self::Lines { title, .. } | Self::Bars { title, .. }) = self;
        sheet.fill((MARGIN, top), (WIDTH - 2 * MARGIN, 1), RULE);
        sheet.write(title, (MARGIN, top + ROW + 2), INK);
        match self {
            Self::Lines { x_label, lines, .. } => draw_lines(sheet, top + HEADING, x_label, lines),
            Self::Bars { bars, .. } => draw_bars(sheet, top + HEADING, bars),
        }
    }
}

fn widest(sheet: &Sheet, texts: impl Iterator<Item = impl AsRef<str>>) -> i32 {
    let widths = texts.map(|text| sheet.width_of(text.as_ref()));
    widths.max().unwrap_or(0)
}

fn draw_bars(sheet: &mut Sheet, top: i32, bars: &[Bar]) {
    let rows = rows_for(bars);
    let width = (WIDTH - MARGIN) / bars.len().div_ceil(rows).max(1) as i32;
    let labels = widest(sheet, bars.iter().map(|bar| &bar.label)) + 4;
    let figures = widest(sheet, bars.iter().map(|bar| figure(bar.value)));
    let length = (width - labels - figures - 4 - MARGIN).max(1);
    let range = Range::of(bars.iter().map(|bar| bar.value));
    for (index, bar) in bars.iter().enumerate() {
        let left = MARGIN + (index / rows) as i32 * width;
        let y = top + (index % rows) as i32 * ROW;
        let (ink, colour) = match (bar.flagged, bar.value < 0.0) {
            (true, _) => (PINK, RED),
            (false, true) => (SOFT, BLUE),
            (false, false) => (SOFT, GOLD),
        };
        sheet.write(&bar.label, (left, y + 8), ink);
        let (figure, right) = (figure(bar.value), left + labels + figures);
        sheet.write(&figure, (right - sheet.width_of(&figure), y + 8), INK);
        let [zero, end] = [0.0, bar.value].map(|value| right + 4 + range.place(value, length));
        sheet.fill((zero, y), (1, ROW), RULE);
        sheet.fill((zero.min(end), y + 1), ((end - zero).abs(), 7), colour);
    }
}

fn draw_lines(sheet: &mut Sheet, top: i32, x_label: &str, lines: &[Line]) {
    let mut range = Range::of(lines.iter().flat_map(|line| line.values.iter().copied()));
    let marks = range.round();
    let left = MARGIN + widest(sheet, marks.iter().map(|&mark| figure(mark))) + 6;
    let right = WIDTH - MARGIN - widest(sheet, lines.iter().map(|line| &line.label)) - 24;
    let (bottom, width) = (top + GRAPH_HEIGHT, (right - left).max(1));
    let y_of = |value| bottom - range.place(value, GRAPH_HEIGHT);
    for mark in marks {
        let (text, y) = (figure(mark), y_of(mark));
        sheet.fill((left, y), (width, 1), RULE);
        sheet.write(&text, (left - 6 - sheet.width_of(&text), y + 4), SOFT);
    }
    let count = lines.iter().map(|line| line.values.len()).max();
    let count = count.unwrap_or(0) as i32;
    let x_of = |index: i32| left + index * width / (count - 1).max(1);
    for index in (0..count).step_by(1 + count as usize / 32) {
        sheet.write_centred(&(index + 1).to_string(), (x_of(index), bottom + 14), SOFT);
    }
    sheet.write_centred(x_label, (left + width / 2, bottom + 15 + ROW), SOFT);
    for ((row, line), &colour) in (0..).zip(lines).zip(LINE_COLOURS.iter().cycle()) {
        let values = (0..).zip(&line.values);
        let points: Vec<_> = values.map(|(at, &value)| (x_of(at), y_of(value))).collect();
        for pair in points.windows(2) {
            sheet.line(pair[0], pair[1], colour);
        }
        for (x, y) in points {
            sheet.fill((x - 1, y - 1), (3, 3), colour);
        }
        sheet.fill((right + 12, top + row * ROW + 3), (8, 3), colour);
        sheet.write(&line.label, (right + 24, top + row * ROW + 8), SOFT);
    }
}

impl Plot {
    /// The working directory must be the project's.
    pub fn draw(&self) -> anyhow::Result<RgbImage> {
        let mut top = MARGIN + ROW + 4;
        let height = top + self.charts.iter().map(Chart::height).sum::<i32>();
        let mut sheet = Sheet::new((WIDTH as u32, height as u32), PAPER)?;
        sheet.write(&self.title, (MARGIN, MARGIN + 6), GOLD);
        for chart in &self.charts {
            chart.draw(&mut sheet, top);
            top += chart.height();
        }
        Ok(sheet.enlarged(SCALE))
    }

    pub fn write(&self, file: &Path) -> anyhow::Result<()> {
        let mut png = Cursor::new(Vec::new());
        self.draw()?.write_to(&mut png, ImageFormat::Png)?;
        rules::files::write_atomically(file, png.get_ref())
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(chart: Chart) -> RgbImage {
        host::Project::enter().unwrap();
        let (title, charts) = (String::new(), vec![chart]);
        Plot { title, charts }.draw().unwrap()
    }

    fn area(picture: &RgbImage, colour: Rgb<u8>) -> usize {
        picture.pixels().filter(|&&pixel| pixel == colour).count()
    }

    #[test]
    fn every_one_of_many_bars_is_drawn_to_one_scale() {
        let bar = |index| Bar {
            label: format!("shrinking_violet{index}"),
            value: if index == 159 { 8.0 } else { 4.0 },
            flagged: index == 159,
        };
        let (title, bars) = (String::new(), (0..160).map(bar).collect());
        let picture = drawn(Chart::Bars { title, bars });
        let ratio = area(&picture, GOLD) as f64 / area(&picture, RED) as f64;
        assert!((ratio / (159.0 / 2.0) - 1.0).abs() < 0.02, "{ratio}");
    }

    #[test]
    fn lines_with_nothing_to_scale_by_are_still_drawn() {
        for values in [vec![], vec![0.0], vec![f64::NAN, f64::INFINITY, -1e15]] {
            let (title, x_label, label) = Default::default();
            let lines = vec![Line { label, values }];
            let picture = drawn(Chart::Lines {
                title,
                x_label,
                lines,
            });
            assert!(area(&picture, GOLD) > 0);
        }
    }
}
