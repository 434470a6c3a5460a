//! A dungeon's plan as a picture.

use anyhow::Context;
use check::sheet::Sheet;
use dungeon_rules::plan::{Plan, Room, RoomKind};
use image::{Rgb, RgbImage};

/// It is drawn in art pixels, and then enlarged.
const SCALE: u32 = 3;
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

fn draw_padlock(sheet: &mut Sheet, (x, y): (i32, i32)) {
    sheet.fill_around((x, y), (14, 14), PAPER);
    sheet.fill_around((x, y - 3), (6, 6), GOLD);
    sheet.fill_around((x, y - 2), (4, 6), PAPER);
    sheet.fill_around((x, y + 2), (10, 8), GOLD);
    sheet.fill_around((x, y + 2), (2, 4), PAPER);
}

fn draw_room(sheet: &mut Sheet, room: &Room, (x, y): (i32, i32)) {
    let (colour, lines) = (colour_of(room.kind), caption(room));
    sheet.fill_around((x, y), (ROOM.0 + 2, ROOM.1 + 2), DOOR);
    sheet.fill_around((x, y), ROOM, colour);
    let first = y + 9 - 11 * lines.len() as i32 / 2;
    for (row, line) in (0..).zip(&lines) {
        let ink = if colour == GOLD { PAPER } else { INK };
        sheet.write_centred(line, (x, first + row * 11), ink);
    }
}

fn draw_legend(sheet: &mut Sheet, x: i32) {
    let baseline = |row: i32| HEADING + 10 + row * 14;
    for (row, (_, colour, name)) in (0..).zip(KINDS) {
        sheet.fill_around((x, baseline(row) - 4), (10, 10), colour);
        sheet.write(name, (x + 11, baseline(row)), INK);
    }
    draw_padlock(sheet, (x, baseline(KINDS.len() as i32) - 4));
    sheet.write("Locked door", (x + 11, baseline(KINDS.len() as i32)), INK);
}

/// North is up. The working directory must be the project's.
pub fn draw(plan: &Plan) -> anyhow::Result<RgbImage> {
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
    let mut sheet = Sheet::new((width, height), PAPER)?;

    sheet.write(
        &format!("Dungeon {}", plan.seed.0),
        (MARGIN, HEADING - 12),
        INK,
    );
    draw_legend(&mut sheet, map.0 + 32);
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
            draw_padlock(&mut sheet, middle);
        }
    }
    for room in &plan.rooms {
        draw_room(&mut sheet, room, centre(room));
    }
    Ok(sheet.enlarged(SCALE))
}
