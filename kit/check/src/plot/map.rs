//! A level from afar, with what happened in it.

use super::palette::{BLUE, GOLD, GREEN, INK, PAPER, RED, RULE, SOFT};
use crate::sheet::{Area, ink, paint};
use image::Rgb;
use plotters::prelude::*;
use rules::grid::Grid;

/// The side of a tile in art pixels is within these limits. A longer level is folded into strips.
const TILE_PIXELS: (i32, i32) = (4, 10);
/// A tall level's tiles shrink to keep it this high, in art pixels, as far as they can.
const TALLEST: i32 = 600;
const GAP: i32 = 6;
const KEY_HEIGHT: i32 = 12;
/// The radius for the place with the most mistakes, in art pixels.
const LARGEST_PIN: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Hazard,
    Machine,
}

impl Tile {
    fn colour(self) -> Rgb<u8> {
        match self {
            Self::Wall => RULE,
            Self::Hazard => SOFT,
            Self::Machine => GREEN,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    /// The start of the one with this number.
    Section(u32),
    /// A death that the route needs.
    Needed,
    /// So many for each player.
    Mistakes(f32),
}

/// Places are in the coordinates of `tiles`.
#[derive(Clone, Debug)]
pub struct Map {
    pub tiles: Grid<Option<Tile>>,
    pub lines: Vec<Vec<[f32; 2]>>,
    /// Later ones are drawn on top.
    pub pins: Vec<([f32; 2], Pin)>,
}

/// How a map is laid out in a given width.
struct Fold {
    tile: i32,
    /// In each strip.
    columns: i32,
    strips: i32,
    strip_height: i32,
}

impl Map {
    fn fold(&self, width: i32) -> Fold {
        let (across, up) = (self.tiles.width().max(1), self.tiles.height().max(1));
        let tile = ((width / across).min(TALLEST / up)).clamp(TILE_PIXELS.0, TILE_PIXELS.1);
        let columns = width / tile;
        Fold {
            tile,
            columns,
            strips: (across + columns - 1) / columns,
            strip_height: up * tile + GAP,
        }
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        let fold = self.fold(width);
        fold.strips * fold.strip_height + KEY_HEIGHT
    }

    /// At least one, so that a few mistakes never look like many.
    fn most_mistakes(&self) -> f32 {
        let counts = self.pins.iter().map(|(_, pin)| match *pin {
            Pin::Mistakes(count) => count,
            Pin::Section(_) | Pin::Needed => 0.0,
        });
        counts.fold(1.0, f32::max)
    }

    pub(super) fn draw(&self, area: &Area, width: i32) -> anyhow::Result<()> {
        let (fold, most) = (self.fold(width), self.most_mistakes());
        let strip_of = |x: f32| (x as i32 / fold.columns).clamp(0, fold.strips - 1);
        let pixel = |[x, y]: [f32; 2]| {
            let (strip, tile) = (strip_of(x), fold.tile as f32);
            let down = (self.tiles.height() as f32 - y.max(0.0)) * tile;
            (
                (x * tile) as i32 - strip * fold.columns * fold.tile,
                strip * fold.strip_height + down as i32,
            )
        };
        for (cell, tile) in self.tiles.iter() {
            if let Some(tile) = tile {
                let corner = pixel([cell.x as f32, cell.y as f32 + 1.0]);
                draw_tile(area, corner, fold.tile, tile)?;
            }
        }
        for line in &self.lines {
            for part in line.chunk_by(|a, b| strip_of(a[0]) == strip_of(b[0])) {
                let points: Vec<_> = part.iter().map(|&place| pixel(place)).collect();
                area.draw(&PathElement::new(points, paint(BLUE)))?;
            }
        }
        for &(place, pin) in &self.pins {
            draw_pin(area, pixel(place), pin, most)?;
        }
        draw_key(area, fold.strips * fold.strip_height + KEY_HEIGHT / 2, most)
    }
}

/// Things are smaller than walls, so that they read without colour.
fn draw_tile(area: &Area, (x, y): (i32, i32), side: i32, tile: Tile) -> anyhow::Result<()> {
    let style = paint(tile.colour()).filled();
    let (right, bottom) = (x + side - 1, y + side - 1);
    match tile {
        Tile::Wall => area.draw(&Rectangle::new([(x, y), (right + 1, bottom + 1)], style))?,
        Tile::Machine => area.draw(&Rectangle::new([(x, y + 1), (right, bottom)], style))?,
        Tile::Hazard => {
            let corners = [(x, bottom), (right, bottom), ((x + right) / 2, y + 1)];
            area.draw(&Polygon::new(corners, style))?;
        }
    }
    Ok(())
}

fn draw_pin(area: &Area, (x, y): (i32, i32), pin: Pin, most: f32) -> anyhow::Result<()> {
    match pin {
        Pin::Mistakes(count) => {
            let radius = (LARGEST_PIN * (count / most).sqrt()).round().max(1.0) as i32;
            area.draw(&Circle::new((x, y), radius, paint(RED).filled()))?;
        }
        Pin::Needed => area.draw(&Rectangle::new(
            [(x - 3, y - 3), (x + 3, y + 3)],
            paint(GOLD),
        ))?,
        Pin::Section(number) => {
            let (text, top) = (number.to_string(), (y - 20).max(0));
            let (wide, _) = area.estimate_text_size(&text, &ink(PAPER))?;
            let flag = [(x, top), (x + wide as i32 + 4, top + 10)];
            area.draw(&PathElement::new([(x, top), (x, y)], paint(INK)))?;
            area.draw(&Rectangle::new(flag, paint(INK).filled()))?;
            area.draw_text(&text, &ink(PAPER), (x + 3, top + 3))?;
        }
    }
    Ok(())
}

fn draw_key(area: &Area, y: i32, most: f32) -> anyhow::Result<()> {
    let mut x = LARGEST_PIN as i32;
    let mut label = |text: &str| -> anyhow::Result<i32> {
        area.draw_text(text, &ink(SOFT), (x + 12, y - 2))?;
        let next = x + area.estimate_text_size(text, &ink(SOFT))?.0 as i32 + 32;
        Ok(std::mem::replace(&mut x, next))
    };
    let at = label(&format!("{most:.1} deaths by mistake for each player"))?;
    draw_pin(area, (at, y), Pin::Mistakes(most), most)?;
    draw_pin(area, (label("a death on the route")?, y), Pin::Needed, most)?;
    for (text, tile) in [("hazard", Tile::Hazard), ("machine", Tile::Machine)] {
        draw_tile(area, (label(text)? - 3, y - 3), 7, tile)?;
    }
    let at = label("route")?;
    area.draw(&PathElement::new([(at - 6, y), (at + 6, y)], paint(BLUE)))?;
    Ok(())
}
