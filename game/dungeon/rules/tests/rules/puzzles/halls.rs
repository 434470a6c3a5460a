//! Rooms thrown together at random, of which those with no flaw are kept. So the puzzles' tests
//! hold for whatever a designer may draw, and not just for the rooms that ship.

use super::*;
use dungeon_rules::layout::{Layout, Mark, Purpose, pen_yard};
use rules::grid::Grid;
use rules::seed::Stream;
use std::sync::LazyLock;

const EACH: usize = 40;
const SIZE: (i32, i32) = (24, 14);
const MIDDLE: Cell = Cell { x: 11, y: 6 };

#[rustfmt::skip]
const RINGS: [&[(i32, i32)]; 3] = [
    &[(0, 3), (3, 1), (2, -2), (-2, -2), (-3, 1)],
    &[(0, 3), (3, 2), (4, -1), (2, -3), (-2, -3), (-4, -1), (-3, 2)],
    &[(0, 3), (3, 2), (4, 0), (3, -2), (0, -3), (-3, -2), (-4, 0), (-3, 2)],
];

/// By kind, and then by depth.
static LAYOUTS: LazyLock<[[Vec<Layout>; 3]; 4]> = LazyLock::new(|| {
    let mut chance = Seed(0).stream("layouts");
    PuzzleKind::ALL.map(|kind| {
        Depth::ALL.map(|depth| {
            let layouts = std::iter::repeat_with(|| thrown_together(kind, depth, &mut chance));
            let sound = layouts.filter(|layout| layout.flaws().is_empty());
            sound.take(EACH).collect()
        })
    })
});

pub fn hall(kind: PuzzleKind, order: &Order) -> Hall {
    let layouts = &LAYOUTS[kind as usize][order.depth as usize];
    Hall::new(&layouts[order.seed.0 as usize / 3 % EACH], order).unwrap()
}

fn anywhere(chance: &mut Stream) -> Cell {
    Cell {
        x: chance.random_range(1..SIZE.0 - 1),
        y: chance.random_range(1..SIZE.1 - 1),
    }
}

fn thrown_together(kind: PuzzleKind, depth: Depth, chance: &mut Stream) -> Layout {
    let mut layout = Layout {
        tiles: Grid::filled(SIZE.0 as usize, SIZE.1 as usize, Tile::Wall).unwrap(),
        purposes: vec![Purpose::Puzzle(kind)],
        depths: vec![depth],
        ..Layout::default()
    };
    for (x, y) in (1..SIZE.0 - 1).flat_map(|x| (1..SIZE.1 - 1).map(move |y| (x, y))) {
        layout.tiles.set(Cell { x, y }, Tile::Floor(Height(0)));
    }
    for side in Side::ALL {
        let Cell { x, y } = anywhere(chance);
        let (x, y) = [(x, SIZE.1 - 1), (SIZE.0 - 1, y), (x, 0), (0, y)][side as usize];
        layout.markers.push((Mark::Socket, Cell { x, y }));
    }
    let count = chance.random_range(4..=5);
    let scattered: Vec<_> = (0..count).map(|_| anywhere(chance)).collect();
    let (mark, cells) = match kind {
        PuzzleKind::Braziers => {
            let top = Cell {
                y: SIZE.1 - 1,
                ..MIDDLE
            };
            layout.markers.push((Mark::Mural, top));
            (Mark::Brazier, scattered)
        }
        PuzzleKind::Plates => (Mark::Plate, scattered),
        PuzzleKind::Runes => {
            let ring = RINGS[depth as usize].iter();
            let jolted =
                ring.map(|&(dx, dy)| MIDDLE.step(dx + i32::from(chance.random_ratio(1, 5)), dy));
            (Mark::Rune, jolted.collect())
        }
        PuzzleKind::Blocks => (Mark::Pen, vec![MIDDLE]),
    };
    (layout.markers).extend(cells.into_iter().map(|cell| (mark, cell)));
    for _ in 0..40 {
        let cell = anywhere(chance);
        let is_near =
            |(_, marker): &(Mark, Cell)| (marker.x - cell.x).abs() + (marker.y - cell.y).abs() < 2;
        match chance.random_range(0..5) {
            _ if kind == PuzzleKind::Blocks && pen_yard(MIDDLE).any(|yard| yard == cell) => {}
            // Or hardly any would be sound.
            _ if layout.markers.iter().any(is_near) && chance.random_ratio(9, 10) => {}
            0 => layout.tiles.set(cell, Tile::Wall),
            1 => layout.tiles.set(cell, Tile::Pit),
            2 => layout.tiles.set(cell, Tile::Floor(Height(1))),
            3 => layout.solids.push(cell),
            _ => layout.traps.push(cell),
        }
    }
    layout
}
