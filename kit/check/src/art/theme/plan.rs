//! Which tile of a sheet is taken for which place.

use super::layout::{Grid, Layout, Piece, Shape, own_masks};
use super::telling::likeliest;
use crate::art::picture::is_blank;
use image::{RgbaImage, imageops};
use sim::picture::MAX_PICTURE_SIDE;

/// In pixels, so that the game's own layout fits into one picture.
const LARGEST_TILE: u32 = MAX_PICTURE_SIDE / 16;
/// The bits of a mask that are not corners.
const SIDES: u8 = 0b0101_0101;

#[derive(Clone, Copy)]
enum Take {
    Whole(u32),
    /// For a place that the sheet has no tile for.
    Quarters([Piece; 4]),
}

pub struct Plan {
    pub layout: Layout,
    pub grid: Grid,
    pub sheet: RgbaImage,
    /// For each of the game's own pictures, with its mask.
    takes: Vec<(u8, Take)>,
}

/// Each corner whose sides are both walls becomes a wall too.
fn without_inner_corners(mask: u8) -> u8 {
    let sides = mask & SIDES;
    sides | (sides.rotate_left(1) & sides.rotate_right(1))
}

impl Plan {
    /// With no layout, it tells that from the sheet. The error is the cause.
    pub fn new(sheet: RgbaImage, layout: Option<Layout>) -> Result<Self, String> {
        let layout = layout.unwrap_or_else(|| likeliest(&sheet));
        let grid = layout.grid(&sheet).ok_or_else(|| {
            let ((width, height), across, down) =
                (sheet.dimensions(), layout.columns, layout.rows());
            format!("its {width}×{height} pixels do not divide into {across}×{down} tiles")
        })?;
        if grid.tile.iter().any(|&it| it > LARGEST_TILE) {
            return Err(format!(
                "a tile can have at most {LARGEST_TILE} pixels each way"
            ));
        }
        let (mut walls, pieces, masks) = (layout.walls(), layout.pieces(), own_masks());
        // A blank tile is one that the artist has left out.
        let blank = Vec::from_iter(
            walls
                .extract_if(.., |it| is_blank(&grid.cut(&sheet, it.0)))
                .map(|it| it.0),
        );
        let has_inner_corners = pieces
            .iter()
            .any(|it| it.shape() == Some(Shape::InnerCorner));
        let take = |(picture, &own): (usize, &u8)| {
            let mask = if has_inner_corners {
                own
            } else {
                without_inner_corners(own)
            };
            let whole = Vec::from_iter(
                walls
                    .iter()
                    .filter(|it| it.1 == mask || layout == Layout::ONE),
            );
            let spare = masks[..picture].iter().filter(|&&it| it == own).count();
            let quarter = |quarter| {
                let rank = |piece: &Piece| {
                    let (_, other) = piece.serves.filter(|it| it.0 == quarter)?;
                    let is_unlike = piece.shape() != Some(Shape::of(mask, quarter));
                    let distance = [SIDES, !SIDES].map(|it| ((other ^ mask) & it).count_ones());
                    Some((is_unlike, blank.contains(&piece.cell), distance))
                };
                let ranked = pieces.iter().filter_map(|it| Some((rank(it)?, *it)));
                ranked.min_by_key(|it| it.0).map_or(pieces[0], |it| it.1)
            };
            match whole.len() {
                0 => (own, Take::Quarters([0, 1, 2, 3].map(quarter))),
                count => (own, Take::Whole(whole[spare % count].0)),
            }
        };
        let takes = masks.iter().enumerate().map(take).collect();
        Ok(Self {
            layout,
            grid,
            sheet,
            takes,
        })
    }

    /// The sheet's cell for each of the game's own pictures, unless some have to be joined.
    pub(super) fn whole_cells(&self) -> Option<Vec<u32>> {
        let whole = |(_, take): &(u8, Take)| match take {
            Take::Whole(cell) => Some(*cell),
            Take::Quarters(_) => None,
        };
        self.takes.iter().map(whole).collect()
    }

    /// Whether some places get a tile that is put together from quarters of others.
    pub fn joins(&self) -> bool {
        self.whole_cells().is_none()
    }

    fn take_for(&self, mask: u8) -> Option<Take> {
        self.takes.iter().find(|it| it.0 == mask).map(|it| it.1)
    }

    /// For each tile of a sheet in another layout, the cells of this sheet that it comes from.
    pub fn cells_for(&self, layout: Layout) -> Vec<(u32, Vec<u32>)> {
        let cells = |(cell, mask)| {
            let mut cells = match self.take_for(mask)? {
                Take::Whole(cell) => vec![cell],
                Take::Quarters(pieces) => pieces.map(|it| it.cell).into(),
            };
            cells.sort();
            cells.dedup();
            Some((cell, cells))
        };
        layout.walls().into_iter().filter_map(cells).collect()
    }

    /// The same walls as a sheet in another layout, with where its tiles lie.
    pub fn arranged(&self, layout: Layout) -> (RgbaImage, Grid) {
        let grid = Grid {
            gap: 0,
            columns: layout.columns,
            ..self.grid
        };
        let mut sheet = RgbaImage::new(layout.columns * grid.tile[0], layout.rows() * grid.tile[1]);
        let mut put = |part: RgbaImage, [x, y]: [u32; 2]| {
            imageops::replace(&mut sheet, &part, x.into(), y.into())
        };
        for (cell, mask) in layout.walls() {
            let own = (layout == Layout::OWN).then(|| self.takes[cell as usize].1);
            match own.or_else(|| self.take_for(mask)) {
                Some(Take::Whole(from)) => put(self.grid.cut(&self.sheet, from), grid.corner(cell)),
                Some(Take::Quarters(pieces)) => {
                    for (quarter, piece) in pieces.into_iter().enumerate() {
                        let part = self.grid.cut_quarter(&self.sheet, piece.cell, piece.from);
                        put(part, grid.quarter_corner(cell, quarter));
                    }
                }
                None => {}
            }
        }
        (sheet, grid)
    }
}
