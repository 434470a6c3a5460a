//! Which picture of a wall sheet fits a wall's neighbours. `docs/designers/art.md` shows the sheet's layout.

use crate::grid::Cell;
use xxhash_rust::xxh3::xxh3_64;

/// Pictures in one row of a wall or floor sheet.
pub const SHEET_COLUMNS: u8 = 8;

/// The sheet starts with one picture for each arrangement of neighbours. The spare pictures after
/// those belong to these arrangements: enclosed, open below and open above.
const SPARES: [u8; 10] = [255, 255, 255, 255, 199, 199, 199, 199, 124, 124];
const ARRANGEMENTS: u8 = 47;

/// One bit for each neighbour that is a wall, in the order of [`Cell::AROUND`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbours(u8);

impl Neighbours {
    pub fn of(cell: Cell, is_wall: impl Fn(Cell) -> bool) -> Self {
        let bits = Cell::AROUND
            .iter()
            .enumerate()
            .map(|(bit, &(dx, dy))| u8::from(is_wall(cell.step(dx, dy))) << bit);
        Self(without_loose_corners(bits.sum()))
    }

    /// Every picture, counted in reading order, that joins up with these neighbours.
    pub fn pictures(self) -> Vec<u8> {
        let first = (0..self.0)
            .filter(|&mask| mask == without_loose_corners(mask))
            .count() as u8;
        let spares = (ARRANGEMENTS..)
            .zip(SPARES)
            .filter(|&(_, mask)| mask == self.0);
        std::iter::once(first)
            .chain(spares.map(|(picture, _)| picture))
            .collect()
    }

    /// One of [`Self::pictures`], mostly the plain one, and always the same at one place.
    pub fn picture_at(self, cell: Cell) -> u8 {
        let pictures = self.pictures();
        pictures
            .get(scatter(cell, pictures.len() * 3))
            .copied()
            .unwrap_or(pictures[0])
    }
}

/// Pictures of the floor sheet, with the plain ones more often than the cracked ones.
const OPEN_FLOOR: [u8; 18] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 4, 5];
const SHADED_FLOOR: [u8; 2] = [6, 7];

/// A wall casts a shadow on the floor below it.
pub fn floor_picture(cell: Cell, is_below_wall: bool) -> u8 {
    let floors: &[u8] = if is_below_wall {
        &SHADED_FLOOR
    } else {
        &OPEN_FLOOR
    };
    floors[scatter(cell, floors.len())]
}

/// A number below `count` that looks random but follows from the cell.
pub fn scatter(cell: Cell, count: usize) -> usize {
    (xxh3_64([cell.x.to_le_bytes(), cell.y.to_le_bytes()].as_flattened()) % count as u64) as usize
}

/// A corner neighbour changes the picture only if both sides next to it are walls too.
fn without_loose_corners(mask: u8) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    let sides = mask & SIDES;
    sides | (mask & sides.rotate_left(1) & sides.rotate_right(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_picture_of_the_sheet_is_used_and_no_other() {
        let used: BTreeSet<u8> = (0..=255)
            .flat_map(|mask| Neighbours(without_loose_corners(mask)).pictures())
            .collect();
        assert_eq!(used, (0..57).collect());
    }

    #[test]
    fn a_wall_gets_the_picture_of_its_neighbours() {
        let here = Cell::default();
        assert_eq!(Neighbours::of(here, |_| false).pictures(), [0]);
        assert_eq!(
            Neighbours::of(here, |cell| cell.x != 0 && cell.y != 0).pictures(),
            [0]
        );
        assert_eq!(
            Neighbours::of(here, |_| true).pictures(),
            [46, 47, 48, 49, 50]
        );
        assert_eq!(Neighbours::of(here, |cell| cell.y >= 0), Neighbours(199));
    }
}
