//! Turning a finished draft into tiles: a cavern that follows the way, with rock everywhere else.

use super::rect::Rect;
use super::shape::{Course, Piece, Point, Step};
use super::stretch::{Cover, Patch};
use crate::{Doorway, Floorplan, Height, Tile};
use rand::Rng;
use rules::grid::{Cell, Grid};
use rules::seed::Stream;

/// The tiles of pit between an island and the rock.
pub const MARGIN: i32 = 2;

pub fn dig(
    room: Rect,
    patches: &[Patch],
    doorways: [Doorway; 2],
    mut pieces: Vec<Piece>,
    mut route: Vec<Step>,
    chance: &mut Stream,
) -> Option<Course> {
    let moved = |cell: Cell| cell.step(-room.low[0], -room.low[1]);
    let [width, height] = room.size();
    let mut tiles = Grid::filled(width as usize, height as usize, Tile::Wall).ok()?;
    let is_inner =
        |cell: &Cell| (1..width - 1).contains(&cell.x) && (1..height - 1).contains(&cell.y);
    for patch in patches {
        let cells = patch.rect.grown(MARGIN).cells().map(moved);
        cells
            .filter(is_inner)
            .for_each(|cell| tiles.set(cell, Tile::Pit));
    }
    // Slivers of rock would look like something to stand on.
    let rock = tiles.clone();
    for (cell, _) in rock.iter().filter(|(cell, _)| is_inner(cell)) {
        let is_thick = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .iter()
            .any(|&(dx, dy)| {
                [(0, 0), (dx, 0), (0, dy), (dx, dy)]
                    .iter()
                    .all(|&(dx, dy)| rock.get(cell.step(dx, dy)) == Some(Tile::Wall))
            });
        if !is_thick {
            tiles.set(cell, Tile::Pit);
        }
    }
    for patch in patches {
        if let Cover::Floor(floor) = patch.cover {
            let cells = patch
                .rect
                .cells()
                .filter(|&cell| !is_worn_away(cell, patch, patches, chance));
            cells.for_each(|cell| tiles.set(moved(cell), Tile::Floor(floor)));
        }
    }
    let doorways = doorways.map(|doorway| Doorway {
        cell: moved(doorway.cell),
        ..doorway
    });
    doorways
        .iter()
        .for_each(|doorway| tiles.set(doorway.cell, Tile::Floor(Height(0))));

    let [left, bottom] = room.low.map(|low| low as f32);
    let point = |[x, y]: Point| [x - left, y - bottom];
    for step in &mut route {
        (step.from, step.to) = (point(step.from), point(step.to));
    }
    for piece in &mut pieces {
        match piece {
            Piece::Platform(shuttle) | Piece::Lift(shuttle) | Piece::Boulder(shuttle) => {
                shuttle
                    .stops
                    .iter_mut()
                    .for_each(|stop| [stop.x, stop.y] = point([stop.x, stop.y]));
            }
            Piece::CrackedTile { cell, .. }
            | Piece::Spikes { cell, .. }
            | Piece::FlameJet { cell, .. }
            | Piece::Lever { cell }
            | Piece::SprungLever { cell, .. } => *cell = moved(*cell),
        }
    }
    Some(Course {
        plan: Floorplan {
            tiles,
            doorways: doorways.into(),
        },
        pieces,
        route,
    })
}

/// Large islands lose some of the corners that no way leads from.
fn is_worn_away(cell: Cell, patch: &Patch, patches: &[Patch], chance: &mut Stream) -> bool {
    let Rect { low, high } = patch.rect;
    let tile = Rect {
        low: [cell.x, cell.y],
        high: [cell.x + 1, cell.y + 1],
    };
    patch.rect.size().iter().all(|&size| size >= 4)
        && [low[0], high[0] - 1].contains(&cell.x)
        && [low[1], high[1] - 1].contains(&cell.y)
        && patches
            .iter()
            .all(|other| other.rect == patch.rect || other.rect.apart(tile) > 0)
        && chance.random_ratio(2, 3)
}
