//! The walls as a sketch, and the other tiles as lists. Each section starts with its heading.

use crate::stored::{Layer, Role, StoredTerrain, Tree, cell_words, tile_words};
use crate::tiling::neighbours_in;
use rules::grid::{Cell, MAX_CELLS};
use sim::space::tile_of;

/// Its lowest left and highest right cells, unless it is empty or too large to draw.
fn corners(layer: &Layer) -> Option<(Cell, Cell)> {
    let span = |axis: fn(Cell) -> i32| {
        Some((
            layer.cells().map(axis).min()?,
            layer.cells().map(axis).max()?,
        ))
    };
    let ((left, right), (bottom, top)) = span(|it| it.x).zip(span(|it| it.y))?;
    let cells = (i64::from(right - left) + 1) * (i64::from(top - bottom) + 1);
    (cells <= MAX_CELLS as i64).then_some((Cell { x: left, y: bottom }, Cell { x: right, y: top }))
}

pub fn sketches(tree: &Tree, terrain: &StoredTerrain) -> Vec<Vec<String>> {
    let sketch = |(&at, (role, layer)): (&usize, &(Role, Layer))| {
        let (low, high) = corners(layer).filter(|_| matches!(role, Role::Walls { .. }))?;
        let [from, to] = [low, high].map(|it| cell_words(layer.in_level(it)));
        let heading = format!("[{}, from {from} to {to}]", tree.nodes[at].name());
        let mark = |cell| if layer.get(cell).is_some() { '#' } else { '.' };
        let row = |y| String::from_iter((low.x..=high.x).map(|x| mark(Cell { x, y })));
        let rows = (low.y..=high.y).rev().map(row);
        Some(std::iter::once(heading).chain(rows).collect())
    };
    terrain.maps.iter().filter_map(sketch).collect()
}

/// What a sketch does not show. A picture that the editor would pick by itself is left unsaid, so
/// that painting one wall changes one line.
pub fn lists(tree: &Tree, terrain: &StoredTerrain) -> Vec<Vec<String>> {
    let list = |(&at, (role, layer)): (&usize, &(Role, Layer))| {
        let (neighbours_of, floor_for) = (neighbours_in(&layer.tiles), terrain.floor_fitter(layer));
        let is_sketched = corners(layer).is_some();
        let words = |cell: Cell| {
            let tile = layer.get(cell)?;
            match role {
                Role::Preview => None,
                Role::Walls { .. } if tile == tile_of(neighbours_of(cell).picture_at(cell)) => {
                    (!is_sketched).then(|| "wall".to_owned())
                }
                // Its variants differ from cell to cell, so one cell speaks for all.
                Role::Floor if tile == floor_for(cell) => {
                    let plain = |tile| terrain.plain_floor(Cell::default(), tile);
                    Some(match plain(tile) == plain(tile_of(0)) {
                        true => "floor".to_owned(),
                        false => format!("ground like {}", tile_words(Some(plain(tile)))),
                    })
                }
                _ => Some(tile_words(Some(tile))),
            }
        };
        let mut cells = Vec::from_iter(layer.cells().filter_map(|it| Some((it, words(it)?))));
        cells.sort_by_key(|(cell, _)| (-cell.y, cell.x));
        let runs = cells.chunk_by(|a, b| a.0.step(1, 0) == b.0 && a.1 == b.1);
        let lines = runs.map(|run| {
            let [first, last] = [0, run.len() - 1].map(|at| cell_words(layer.in_level(run[at].0)));
            match run.len() {
                1 => format!("{first}  {}", run[0].1),
                _ => format!("{first} to {last}  {}", run[0].1),
            }
        });
        let heading = format!("[Tiles of {}]", tree.nodes[at].name());
        std::iter::once(heading).chain(lines).collect()
    };
    terrain.maps.iter().map(list).collect()
}
