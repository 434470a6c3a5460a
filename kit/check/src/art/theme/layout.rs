//! The ways in which artists arrange a sheet of walls.
//!
//! A mask has a bit for each neighbour that is a wall: 1 above, 2 above right, and on clockwise.

use image::{RgbaImage, imageops};
use rules::autotile::{Neighbours, SHEET_COLUMNS};
use rules::grid::Cell;

/// A cell of a sheet that holds no tile.
const __: i16 = -1;
/// In pixels, between tiles.
const WIDEST_GAP: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells {
    /// A mask for each, in reading order.
    Masks(&'static [i16]),
    /// The first so many of the game's own pictures.
    Own(usize),
    /// Each lies between four cells of a level, and has a bit for each of those that is a wall: 1
    /// for the top right one, and on clockwise.
    Corners(&'static [i16]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// It is in the name of a theme's sheet, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub columns: u32,
    cells: Cells,
}

/// What a quarter of a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    OuterCorner,
    /// Open to its left or right.
    Side,
    /// Open above or below.
    End,
    InnerCorner,
    Inside,
}

/// Quarters are counted clockwise from the top right one.
pub(super) const QUARTERS: [[u32; 2]; 4] = [[1, 0], [1, 1], [0, 1], [0, 0]];

impl Shape {
    pub fn of(mask: u8, quarter: usize) -> Self {
        let [before, corner, after] = [0, 1, 2].map(|it| mask >> ((2 * quarter + it) % 8) & 1 == 1);
        let (upright, sideways) = match quarter % 2 {
            0 => (before, after),
            _ => (after, before),
        };
        match (upright, sideways, corner) {
            (false, false, _) => Self::OuterCorner,
            (true, false, _) => Self::Side,
            (false, true, _) => Self::End,
            (true, true, false) => Self::InnerCorner,
            (true, true, true) => Self::Inside,
        }
    }
}

/// A quarter of a tile in a sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub cell: u32,
    pub from: usize,
    /// The quarter of a wall that it is for, and that wall's mask. `None` if it shows no wall.
    pub serves: Option<(usize, u8)>,
}

impl Piece {
    pub fn shape(self) -> Option<Shape> {
        self.serves.map(|(quarter, mask)| Shape::of(mask, quarter))
    }
}

/// The mask of each of the game's own pictures, in their order.
pub(super) fn own_masks() -> Vec<u8> {
    let mut masks = std::collections::BTreeMap::new();
    for mask in 0..=u8::MAX {
        let is_wall =
            |it: Cell| (0..8).any(|bit| Cell::AROUND[bit] == (it.x, it.y) && mask >> bit & 1 == 1);
        for picture in Neighbours::of(Cell::default(), is_wall).pictures() {
            masks.entry(picture).or_insert(mask);
        }
    }
    masks.into_values().collect()
}

const BY_SIDES: &[i16] = &[
    0, 1, 4, 7, 16, 17, 28, 31, 64, 193, 68, 199, 112, 241, 124, 255,
];
const BY_SIDES_LEFT_FIRST: &[i16] = &[
    0, 1, 64, 193, 4, 7, 68, 199, 16, 17, 112, 241, 28, 31, 124, 255,
];

#[rustfmt::skip]
impl Layout {
    pub const ONE: Self = Self::of("one", "One tile", 1, &[255]);
    pub const BOX: Self = Self::of("box", "3×3 box", 3, &[
        28, 124, 112,
        31, 255, 241,
         7, 199, 193,
    ]);
    /// Its tiles join up into one shape that has every place.
    pub const BLOB: Self = Self::of("47-blob", "47 tiles, 8×6 blob", 8, &[
        20,  68, 92, 112,  28, 124, 116, 80,
        21,  84, 87, 221, 127, 255, 241, 17,
        29, 117, 85,  95, 247, 215, 209,  1,
        23, 213, 81,  31, 253, 125, 113, 16,
         5,  69, 93, 119, 223, 255, 245, 65,
         0,   4, 71, 193,   7, 199, 197, 64,
    ]);
    pub(super) const OWN: Self = Self::new("keepsake", "47 tiles and spares, 8×8 (Keepsake)", SHEET_COLUMNS as u32, Cells::Own(57));

    pub const ALL: [Self; 18] = [
        Self::ONE,
        Self::BOX,
        Self::of("box-13", "3×3 box and inner corners, 5×3", 5, &[
            28, 124, 112, 247, 223,
            31, 255, 241, 253, 127,
             7, 199, 193,  __,  __,
        ]),
        Self::of("rpg-maker", "2×3 autotile (RPG Maker)", 2, &[0, 85, 28, 112, 7, 193]),
        Self::of("16-box", "16 tiles, box at the left", 4, &[
            28, 124, 112, 16,
            31, 255, 241, 17,
             7, 199, 193,  1,
             4,  68,  64,  0,
        ]),
        Self::of("16-sides", "16 tiles, box at the right (Godot)", 4, &[
            16, 28, 124, 112,
            17, 31, 255, 241,
             1,  7, 199, 193,
             0,  4,  68,  64,
        ]),
        Self::of("16-clockwise", "16 tiles, bits: up, right, down, left", 4, BY_SIDES),
        Self::of("16-reading", "16 tiles, bits: up, left, right, down", 4, BY_SIDES_LEFT_FIRST),
        Self::of("16-clockwise-row", "16 in a row, bits: up, right, down, left", 16, BY_SIDES),
        Self::of("16-reading-row", "16 in a row, bits: up, left, right, down", 16, BY_SIDES_LEFT_FIRST),
        Self::new("16-corners", "16 tiles, by corners (dual grid)", 4, Cells::Corners(&[
             4, 3, 14,  6,
            10, 7, 15, 13,
             1, 9, 11, 12,
             0, 2,  5,  8,
        ])),
        Self::of("47-godot", "47 tiles, 12×4 (Godot)", 12, &[
            16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
            17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  __, 245,
             1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
             0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
        ]),
        Self::of("47-tilesetter", "47 tiles, 11×5 (Tilesetter)", 11, &[
            28, 124, 112, 16, 20, 116,  92,  80,  84, 221,  __,
            31, 255, 241, 17, 23, 247, 223, 209, 215, 119,  __,
             7, 199, 193,  1, 29, 253, 127, 113, 125,  93, 117,
             4,  68,  64,  0,  5, 197,  71,  65,  69,  87, 213,
            __,  __,  __, __, 21, 245,  95,  81,  85,  __,  __,
        ]),
        Self::of("47-gamemaker", "47 tiles, 8×6 (GameMaker)", 8, &[
            255, 127, 253, 125, 247, 119, 245, 117,
            223,  95, 221,  93, 215,  87, 213,  85,
             31,  29,  23,  21, 124, 116,  92,  84,
            241, 209, 113,  81, 199,  71, 197,  69,
             17,  68,  28,  20, 112,  80, 193,  65,
              7,   5,  16,   4,   1,  64,   0,  __,
        ]),
        Self::of("47-square", "47 tiles, 7×7 blob", 7, &[
             0,   4,  92, 124, 116,  80,   0,
            16,  20,  87, 223, 241,  21,  64,
            29, 117,  85,  71, 221, 125, 112,
            31, 253, 113,  28, 127, 247, 209,
            23, 199, 213,  95, 255, 245,  81,
             5,  84,  93, 119, 215, 193,  17,
             0,   1,   7, 197,  69,  68,  65,
        ]),
        Self::BLOB,
        Self::new("47-rising", "47 tiles, 8×6 in rising order", SHEET_COLUMNS as u32, Cells::Own(47)),
        Self::OWN,
    ];
}

impl Layout {
    const fn new(id: &'static str, title: &'static str, columns: u32, cells: Cells) -> Self {
        Self {
            id,
            title,
            columns,
            cells,
        }
    }

    const fn of(
        id: &'static str,
        title: &'static str,
        columns: u32,
        masks: &'static [i16],
    ) -> Self {
        Self::new(id, title, columns, Cells::Masks(masks))
    }

    pub fn rows(self) -> u32 {
        let count = match self.cells {
            Cells::Masks(cells) | Cells::Corners(cells) => cells.len(),
            Cells::Own(count) => count,
        };
        (count as u32).div_ceil(self.columns)
    }

    /// Each cell that holds a whole wall, with its mask.
    pub(super) fn walls(self) -> Vec<(u32, u8)> {
        match self.cells {
            Cells::Masks(masks) => (0..)
                .zip(masks)
                .filter_map(|(cell, &it)| Some((cell, it.try_into().ok()?)))
                .collect(),
            Cells::Own(count) => (0..).zip(own_masks()).take(count).collect(),
            Cells::Corners(_) => Vec::new(),
        }
    }

    pub(super) fn pieces(self) -> Vec<Piece> {
        let Cells::Corners(cells) = self.cells else {
            let quarters = |(cell, mask)| {
                (0..4).map(move |from| Piece {
                    cell,
                    from,
                    serves: Some((from, mask)),
                })
            };
            return self.walls().into_iter().flat_map(quarters).collect();
        };
        let piece = |cell, corners: i16, from: usize| {
            let has = |steps: usize| (corners >> ((from + steps) % 4) & 1) as u8;
            // The wall that covers this corner of the tile has the other three as neighbours.
            let quarter = (from + 2) % 4;
            let mask = (has(1) | has(2) << 1 | has(3) << 2).rotate_left(2 * quarter as u32);
            Piece {
                cell,
                from,
                serves: (has(0) == 1).then_some((quarter, mask)),
            }
        };
        let quarters = |(cell, &corners)| (0..4).map(move |from| piece(cell, corners, from));
        (0..).zip(cells).flat_map(quarters).collect()
    }

    /// Square tiles, perhaps with clear gaps between them, or else oblong ones.
    pub(super) fn grid(self, sheet: &RgbaImage) -> Option<Grid> {
        let (size, cells) = (
            <[u32; 2]>::from(sheet.dimensions()),
            [self.columns, self.rows()],
        );
        let with_gap = |gap: u32| {
            let side = |at: usize| {
                (size[at] + gap)
                    .is_multiple_of(cells[at])
                    .then(|| (size[at] + gap) / cells[at])
            };
            let (pitch, columns) = ([side(0)?, side(1)?], self.columns);
            let is_in_gap = |x, y| x % pitch[0] + gap >= pitch[0] || y % pitch[1] + gap >= pitch[1];
            let is_clear = gap == 0
                || sheet
                    .enumerate_pixels()
                    .all(|(x, y, it)| it[3] == 0 || !is_in_gap(x, y));
            is_clear.then(|| Grid {
                tile: pitch.map(|it| it - gap),
                gap,
                columns,
            })
        };
        let mut grids = (0..=WIDEST_GAP).filter_map(with_gap);
        grids
            .find(|it| it.tile[0] == it.tile[1])
            .or_else(|| with_gap(0))
    }
}

/// Where a sheet's tiles lie. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub tile: [u32; 2],
    pub gap: u32,
    pub columns: u32,
}

impl Grid {
    /// The top left pixel of a cell, counted in reading order.
    pub fn corner(self, cell: u32) -> [u32; 2] {
        let place = [cell % self.columns, cell / self.columns];
        [0, 1].map(|at| place[at] * (self.tile[at] + self.gap))
    }

    pub(super) fn cut(self, sheet: &RgbaImage, cell: u32) -> RgbaImage {
        let [x, y] = self.corner(cell);
        imageops::crop_imm(sheet, x, y, self.tile[0], self.tile[1]).to_image()
    }

    /// The top left pixel of a quarter. Those of a tile with an odd side overlap.
    pub(super) fn quarter_corner(self, cell: u32, quarter: usize) -> [u32; 2] {
        [0, 1].map(|at| self.corner(cell)[at] + QUARTERS[quarter][at] * (self.tile[at] / 2))
    }

    pub(super) fn cut_quarter(self, sheet: &RgbaImage, cell: u32, quarter: usize) -> RgbaImage {
        let ([x, y], [width, height]) = (
            self.quarter_corner(cell, quarter),
            self.tile.map(|it| it.div_ceil(2)),
        );
        imageops::crop_imm(sheet, x, y, width, height).to_image()
    }
}
