//! Which picture each tile has, which walls are drawn tall, and where it is dark.

use crate::room::{Height, Side, Tile};
use rules::autotile::{SHEET_COLUMNS, floor_picture, scatter};
use rules::grid::{Cell, Grid};

/// A back wall's sheet has four tops in its first row, and their feet in its second. The two plain
/// ones come more often.
const FACES: [u8; 12] = [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 2, 3];

/// The darkness sheet starts with this many pictures, from a quarter dark to black.
const SHADES: u8 = 4;
/// How many tiles the light takes to go from full to none.
const DUSK: f32 = 5.0;

/// The first picture of each kind in the floor sheet.
pub const SHADED_FLOOR: u8 = 6;
pub const LEDGE_TOPS: [u8; 2] = [8, 12];
pub const LEDGE_FRONT: u8 = 16;
pub const CLIFF: u8 = 18;
pub const DEEP_PIT: u8 = 20;
pub const RIMS: u8 = 24;

/// What a designer means by a picture of the floor sheet.
pub fn ground_of(picture: Option<u8>) -> Tile {
    match picture {
        Some(LEDGE_FRONT..RIMS) => Tile::Pit,
        Some(picture @ ..LEDGE_FRONT) => Tile::Floor(Height(
            LEDGE_TOPS.iter().filter(|&&top| picture >= top).count() as u8,
        )),
        _ => Tile::Floor(Height(0)),
    }
}

/// One of `count` pictures from `first` on.
pub fn variant(first: u8, count: usize, cell: Cell) -> u8 {
    first + scatter(cell, count) as u8
}

/// The floor sheet's picture for a tile that has `above` to its north.
pub fn picture_of(tile: Tile, cell: Cell, above: Tile) -> u8 {
    match tile {
        Tile::Wall | Tile::Floor(Height(0)) => floor_picture(cell, above == Tile::Wall),
        Tile::Floor(Height(1)) => variant(LEDGE_TOPS[0], 4, cell),
        Tile::Floor(_) => variant(LEDGE_TOPS[1], 4, cell),
        Tile::Pit if above == Tile::Pit => variant(DEEP_PIT, 4, cell),
        Tile::Pit => variant(CLIFF, 2, cell),
    }
}

/// Whether a wall faces the camera with solid rock behind it, so that it hides nobody. All other
/// walls are knee high.
pub fn is_tall(tiles: &Grid<Tile>, cell: Cell) -> bool {
    let is_wall = |dy| tiles.get(cell.step(0, dy)).unwrap_or(Tile::Wall) == Tile::Wall;
    let is_in_side_wall = cell.x == 0 || cell.x == tiles.width() - 1;
    !is_in_side_wall && !is_wall(-1) && (0..=2).all(is_wall)
}

/// The pictures of the tall walls. Each takes its own cell and the one above.
pub fn back_walls(tiles: &Grid<Tile>) -> Vec<(Cell, u8)> {
    let cells = (0..=tiles.height()).flat_map(|y| (0..tiles.width()).map(move |x| Cell { x, y }));
    let mut pictures = Vec::new();
    for cell in cells.filter(|&cell| is_tall(tiles, cell)) {
        let face = FACES[scatter(cell, FACES.len())];
        if cell.y == tiles.height() {
            // The wall goes on over a doorway.
            pictures.push((cell, 0));
        } else {
            pictures.extend([(cell, SHEET_COLUMNS + face), (cell.step(0, 1), face)]);
        }
    }
    pictures
}

/// The picture of darkness at `distance` tiles from a light that reaches `reach`. `None` is lit.
pub fn shade_at(distance: f32, reach: f32) -> Option<u8> {
    let shade = ((distance - reach) / DUSK * f32::from(SHADES)).ceil() as u8;
    shade.min(SHADES).checked_sub(1)
}

/// The picture of a doorway that darkens towards the outside.
pub fn shade_of_doorway(side: Side) -> u8 {
    SHADES + side as u8
}
