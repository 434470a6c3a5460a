//! A balance report as a picture, in the game's palette and font.

mod map;
mod palette;

pub use map::{Map, Pin, Tile};

use crate::sheet::{Area, Sheet, ink, paint};
use anyhow::Context;
use image::{ImageFormat, Rgb, RgbImage};
use palette::{BLUE, GOLD, GREEN, INK, PAPER, PINK, RED, RULE, SOFT};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

/// Lengths are in art pixels, and the picture is then enlarged.
const SCALE: u32 = 2;
const WIDTH: i32 = 720;
const MARGIN: i32 = 12;
const ROW: i32 = 11;
const HEADING: i32 = 2 * ROW;
const GRAPH_HEIGHT: i32 = 156;
const BAR_COLUMNS: usize = 3;
/// More bars than this go into columns.
const LONGEST_LIST: usize = 12;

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
    Bars {
        title: String,
        bars: Vec<Bar>,
    },
    Map {
        title: String,
        map: Map,
    },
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
fn range_of(values: impl Iterator<Item = f64>) -> Range<f64> {
    let finite = values.filter(|value| value.is_finite());
    let (low, high) = finite.fold((0.0, 0.0), |(low, high), value: f64| {
        (value.min(low), value.max(high))
    });
    low..if high > low { high } else { 1.0 }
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
            Self::Lines { .. } => HEADING + GRAPH_HEIGHT + MARGIN,
            Self::Bars { bars, .. } => HEADING + rows_for(bars) as i32 * ROW + MARGIN,
            Self::Map { map, .. } => HEADING + map.height(WIDTH - 2 * MARGIN) + 2 * MARGIN,
        }
    }

    fn draw(&self, area: &Area) -> anyhow::Result<()> {
        let (Self::Lines { title, .. } | Self::Bars { title, .. } | Self::Map { title, .. }) = self;
        area.draw(&PathElement::new(
            [(0, 0), (WIDTH - 2 * MARGIN, 0)],
            paint(RULE),
        ))?;
        area.draw_text(title, &ink(INK), (0, 8))?;
        let area = area.margin(HEADING, MARGIN, 0, 0);
        match self {
            Self::Lines { x_label, lines, .. } => draw_lines(&area, x_label, lines),
            Self::Bars { bars, .. } => draw_bars(&area, bars),
            Self::Map { map, .. } => map.draw(&area, WIDTH - 2 * MARGIN),
        }
    }
}

fn widest(area: &Area, texts: impl Iterator<Item = impl AsRef<str>>) -> i32 {
    let sizes = texts.flat_map(|text| area.estimate_text_size(text.as_ref(), &ink(INK)));
    sizes.map(|(width, _)| width as i32).max().unwrap_or(0)
}

fn draw_bars(area: &Area, bars: &[Bar]) -> anyhow::Result<()> {
    let (rows, range) = (rows_for(bars), range_of(bars.iter().map(|bar| bar.value)));
    let labels = widest(area, bars.iter().map(|bar| &bar.label));
    let words = labels + 4 + widest(area, bars.iter().map(|bar| figure(bar.value)));
    let columns = area.split_evenly((1, bars.len().div_ceil(rows).max(1)));
    for (bars, column) in bars.chunks(rows).zip(columns) {
        for (bar, row) in bars.iter().zip(column.split_evenly((rows, 1))) {
            let (label_ink, colour) = match (bar.flagged, bar.value < 0.0) {
                (true, _) => (PINK, RED),
                (false, true) => (SOFT, BLUE),
                (false, false) => (SOFT, GOLD),
            };
            row.draw_text(&bar.label, &ink(label_ink), (0, 3))?;
            let from_the_right = ink(INK).pos(Pos::new(HPos::Right, VPos::Top));
            row.draw_text(&figure(bar.value), &from_the_right, (words, 3))?;
            let mut chart = (ChartBuilder::on(&row)
                .margin_left(words + 4)
                .margin_right(MARGIN))
            .build_cartesian_2d(range.clone(), 0..ROW - 1)?;
            chart.draw_series([PathElement::new([(0.0, 0), (0.0, ROW - 1)], paint(RULE))])?;
            let block = Rectangle::new([(0.0, 2), (bar.value, 9)], paint(colour).filled());
            chart.draw_series((bar.value.is_finite() && bar.value != 0.0).then_some(block))?;
        }
    }
    Ok(())
}

fn draw_lines(area: &Area, x_label: &str, lines: &[Line]) -> anyhow::Result<()> {
    let range = range_of(lines.iter().flat_map(|line| line.values.iter().copied()));
    let count = lines
        .iter()
        .map(|line| line.values.len())
        .max()
        .unwrap_or(0);
    let legend_width = widest(area, lines.iter().map(|line| &line.label)) + 24;
    let (graph, legend) =
        area.split_horizontally((WIDTH - 2 * MARGIN - legend_width).max(WIDTH / 2));
    let mut chart = ChartBuilder::on(&graph)
        .margin_right(6)
        .y_label_area_size(widest(area, [range.start, range.end].map(figure).into_iter()) + 20)
        .x_label_area_size(3 * ROW)
        .build_cartesian_2d(
            1..count.max(2),
            range.start..range.end + (range.end - range.start) / 20.0,
        )?;
    (chart
        .configure_mesh()
        .disable_x_mesh()
        .light_line_style(TRANSPARENT))
    .bold_line_style(paint(RULE))
    .axis_style(paint(RULE))
    .label_style(ink(SOFT))
    .x_labels(32)
    .y_labels(7)
    .y_label_formatter(&|&value| figure(value))
    .x_desc(x_label)
    .draw()?;
    for ((row, line), &colour) in (0..).zip(lines).zip(LINE_COLOURS.iter().cycle()) {
        let points = (1..)
            .zip(line.values.iter().copied())
            .filter(|(_, value)| value.is_finite());
        let style = paint(colour).filled();
        chart.draw_series(LineSeries::new(points, style).point_size(2))?;
        legend.draw(&Rectangle::new(
            [(8, row * ROW + 3), (16, row * ROW + 6)],
            style,
        ))?;
        legend.draw_text(&line.label, &ink(SOFT), (20, row * ROW + 3))?;
    }
    Ok(())
}

impl Plot {
    /// The working directory must be the project's.
    fn draw(&self) -> anyhow::Result<RgbImage> {
        let top = MARGIN + ROW + 4;
        let height = top + self.charts.iter().map(Chart::height).sum::<i32>();
        let mut sheet = Sheet::new((WIDTH as u32, height as u32), PAPER)?;
        sheet.write(&self.title, (MARGIN, MARGIN + 6), GOLD);
        (self.charts.iter()).try_fold(sheet.area().margin(top, 0, MARGIN, 0), |below, chart| {
            let (area, rest) = below.split_vertically(chart.height());
            chart.draw(&area).map(|()| rest)
        })?;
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
