//! A dungeon's plan as a picture.

use anyhow::Context;
use fontdue::{Font, FontSettings};
use image::{Rgb, RgbImage, imageops};
use rules::dungeon::plan::{Plan, Room, RoomKind};

const FONT_FILE: &str = "data/fonts/keepsake.ttf";

/// It is drawn in art pixels, and then enlarged.
const SCALE: u32 = 3;
const FONT_SIZE: f32 = 10.0;
const ROOM: (i32, i32) = (52, 30);
const PITCH: (i32, i32) = (68, 46);
const MARGIN: i32 = 12;
const HEADING: i32 = 30;
const LEGEND: (i32, i32) = (128, 118);

const PAPER: Rgb<u8> = Rgb([22, 24, 48]);
const INK: Rgb<u8> = Rgb([240, 243, 250]);
const DOOR: Rgb<u8> = Rgb([132, 146, 184]);
const GOLD: Rgb<u8> = Rgb([240, 190, 50]);

/// Each kind's colour, and its line in the legend.
pub const KINDS: [(RoomKind, Rgb<u8>, &str); 7] = [
    (RoomKind::Start, Rgb([46, 160, 80]), "Start"),
    (RoomKind::Fight, Rgb([220, 56, 56]), "Fight"),
    (RoomKind::Jump, Rgb([48, 112, 224]), "Jump course"),
    (RoomKind::Puzzle, Rgb([148, 72, 204]), "Puzzle"),
    (RoomKind::Rest, Rgb([100, 108, 128]), "Quiet room"),
    (RoomKind::Side, GOLD, "Side room"),
    (RoomKind::Boss, Rgb([120, 16, 28]), "Boss"),
];

pub fn colour_of(kind: RoomKind) -> Rgb<u8> {
    let found = KINDS.iter().find(|(other, ..)| *other == kind);
    found.map_or(DOOR, |&(_, colour, _)| colour)
}

/// What is written on a room: its number and kind, and then what it holds.
pub fn caption(room: &Room) -> Vec<String> {
    let mut lines = vec![format!("{} {:?}", room.id.0, room.kind)];
    lines.extend(room.puzzle.map(|puzzle| format!("{puzzle:?}")));
    lines.extend(
        (room.kind == RoomKind::Side).then(|| room.key.map_or("Treasure", |_| "Key").into()),
    );
    lines
}

struct Sheet {
    picture: RgbImage,
    font: Font,
}

impl Sheet {
    fn fill(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), colour: Rgb<u8>) {
        let block = RgbImage::from_pixel(width as u32, height as u32, colour);
        imageops::replace(&mut self.picture, &block, x.into(), y.into());
    }

    fn fill_around(&mut self, (x, y): (i32, i32), size: (i32, i32), colour: Rgb<u8>) {
        self.fill((x - size.0 / 2, y - size.1 / 2), size, colour);
    }

    fn width_of(&self, text: &str) -> i32 {
        text.chars()
            .map(|letter| self.font.metrics(letter, FONT_SIZE).advance_width.round() as i32)
            .sum()
    }

    fn write(&mut self, text: &str, (mut x, baseline): (i32, i32), colour: Rgb<u8>) {
        for letter in text.chars() {
            let (glyph, coverage) = self.font.rasterize(letter, FONT_SIZE);
            let (top, width) = (
                baseline - glyph.ymin - glyph.height as i32,
                glyph.width as i32,
            );
            for (index, _) in (0..).zip(coverage).filter(|&(_, covered)| covered > 127) {
                self.fill(
                    (x + glyph.xmin + index % width, top + index / width),
                    (1, 1),
                    colour,
                );
            }
            x += glyph.advance_width.round() as i32;
        }
    }

    fn padlock(&mut self, (x, y): (i32, i32)) {
        self.fill_around((x, y), (14, 14), PAPER);
        self.fill_around((x, y - 3), (6, 6), GOLD);
        self.fill_around((x, y - 2), (4, 6), PAPER);
        self.fill_around((x, y + 2), (10, 8), GOLD);
        self.fill_around((x, y + 2), (2, 4), PAPER);
    }

    fn room(&mut self, room: &Room, (x, y): (i32, i32)) {
        let (colour, lines) = (colour_of(room.kind), caption(room));
        self.fill_around((x, y), (ROOM.0 + 2, ROOM.1 + 2), DOOR);
        self.fill_around((x, y), ROOM, colour);
        let first = y + 9 - 11 * lines.len() as i32 / 2;
        for (row, line) in (0..).zip(&lines) {
            let ink = if colour == GOLD { PAPER } else { INK };
            self.write(line, (x - self.width_of(line) / 2, first + row * 11), ink);
        }
    }

    fn legend(&mut self, x: i32) {
        let baseline = |row: i32| HEADING + 10 + row * 14;
        for (row, (_, colour, name)) in (0..).zip(KINDS) {
            self.fill_around((x, baseline(row) - 4), (10, 10), colour);
            self.write(name, (x + 11, baseline(row)), INK);
        }
        self.padlock((x, baseline(KINDS.len() as i32) - 4));
        self.write("Locked door", (x + 11, baseline(KINDS.len() as i32)), INK);
    }
}

/// North is up. The working directory must be the project's.
pub fn draw(plan: &Plan) -> anyhow::Result<RgbImage> {
    let font = std::fs::read(FONT_FILE).context(FONT_FILE)?;
    let font = Font::from_bytes(font, FontSettings::default())
        .map_err(|cause| anyhow::anyhow!("{FONT_FILE}: {cause}"))?;
    let span = |axis: usize| {
        let cells = plan.rooms.iter().map(|room| room.cell[axis]);
        (cells.clone().min().unwrap_or(0), cells.max().unwrap_or(0))
    };
    let ((west, east), (south, north)) = (span(0), span(1));
    let centre = |room: &Room| {
        (
            MARGIN + ROOM.0 / 2 + (room.cell[0] - west) * PITCH.0,
            HEADING + ROOM.1 / 2 + (north - room.cell[1]) * PITCH.1,
        )
    };
    let map = (
        MARGIN + ROOM.0 + (east - west) * PITCH.0,
        ROOM.1 + (north - south) * PITCH.1,
    );
    let (width, height) = (
        (map.0 + LEGEND.0) as u32,
        (HEADING + map.1.max(LEGEND.1) + MARGIN) as u32,
    );
    let mut sheet = Sheet {
        picture: RgbImage::from_pixel(width, height, PAPER),
        font,
    };

    sheet.write(
        &format!("Dungeon {}", plan.seed.0),
        (MARGIN, HEADING - 12),
        INK,
    );
    sheet.legend(map.0 + 32);
    for door in &plan.doors {
        let ends = plan
            .room(door.from)
            .zip(plan.room(door.to))
            .context("a door leads to no room")?;
        let (from, to) = (centre(ends.0), centre(ends.1));
        let middle = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
        sheet.fill_around(
            middle,
            ((from.0 - to.0).abs() + 6, (from.1 - to.1).abs() + 6),
            door.lock.map_or(DOOR, |_| GOLD),
        );
        if door.lock.is_some() {
            sheet.padlock(middle);
        }
    }
    plan.rooms
        .iter()
        .for_each(|room| sheet.room(room, centre(room)));
    Ok(imageops::resize(
        &sheet.picture,
        width * SCALE,
        height * SCALE,
        imageops::FilterType::Nearest,
    ))
}
