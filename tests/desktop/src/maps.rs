//! Small Tiled maps to import.

use image::{Rgba, RgbaImage};
use std::fs;
use std::path::Path;

/// The sheet's tiles are 8 pixels wide: rock, moss, and one in magenta. Each has a gradient, so
/// that a flip shows.
pub fn sheet() -> RgbaImage {
    RgbaImage::from_fn(24, 8, |x, y| {
        let (across, down) = (x as u8 % 8 * 8, y as u8 * 8);
        match x / 8 {
            0 => Rgba([90 + across, 80 + down, 110, 255]),
            1 => Rgba([20 + across / 4, 40 + down / 4, 50, 255]),
            _ => Rgba([255, 0, 255, 255]),
        }
    })
}

/// Writes a map, and its sheet beside it. In the drawing, `#` is rock in the layer Walls, and `f` the
/// same flipped sideways. All cells have moss behind, but for `!`, which is magenta. `objects` is XML.
pub fn write_map(file: &Path, drawing: &str, objects: &str) -> anyhow::Result<()> {
    let rows = Vec::from_iter(drawing.split_whitespace());
    let size = format!(
        "width=\"{}\" height=\"{}\"",
        rows.first().map_or(0, |it| it.len()),
        rows.len()
    );
    let layer = |id: u32, name: &str, gid: fn(char) -> u32| {
        let gids = Vec::from_iter(rows.concat().chars().map(|it| gid(it).to_string())).join(",");
        format!(
            "<layer id=\"{id}\" name=\"{name}\" {size}><data encoding=\"csv\">{gids}</data></layer>"
        )
    };
    let moss = layer(1, "Background", |it| if it == '!' { 3 } else { 2 });
    let walls = layer(2, "Walls", |it| match it {
        '#' => 1,
        'f' => 0x8000_0001,
        _ => 0,
    });
    let text = format!(
        "<map version=\"1.10\" orientation=\"orthogonal\" {size} tilewidth=\"8\" tileheight=\"8\">\n\
        <tileset firstgid=\"1\" name=\"rock\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"3\" columns=\"3\">\n\
        <image source=\"rock.png\" width=\"24\" height=\"8\"/></tileset>\n\
        {moss}\n{walls}\n<objectgroup id=\"3\" name=\"Things\">{objects}</objectgroup>\n</map>\n"
    );
    fs::create_dir_all(file.with_file_name(""))?;
    sheet().save(file.with_file_name("rock.png"))?;
    Ok(fs::write(file, text)?)
}

/// One tile large, on a column and a row from the top. `inside` is XML.
pub fn object(id: u32, class: &str, (column, row): (u32, u32), inside: &str) -> String {
    let (x, y) = (8 * column, 8 * row);
    format!(
        "<object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"8\" height=\"8\">{inside}</object>"
    )
}

/// A start and a goal on the floor of [`CAVE`].
pub fn start_and_goal() -> String {
    object(1, "Player", (2, 6), "") + &object(2, "Exit", (13, 6), "")
}

pub const CAVE: &str = "
    ################
    #..............#
    #..............#
    #..............#
    #..............#
    #..............#
    #......f.......#
    ################";
