//! The walls as a sketch, and the other tiles as lists. Each section starts with its heading.

use crate::stored::{Layer, Role, StoredTerrain, Tree, tile_words};
use crate::tiling::neighbours_in;
use rules::grid::{Cell, MAX_CELLS};
use sim::space::tile_of;
use std::collections::BTreeMap;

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
        let [from, to] = [low, high].map(|it| layer.in_level(it));
        let heading = format!("[{}, from {from} to {to}]", tree.nodes[at].name());
        let mark = |cell| if layer.get(cell).is_some() { '#' } else { '.' };
        let row = |y| String::from_iter((low.x..=high.x).map(|x| mark(Cell { x, y })));
        let rows = (low.y..=high.y).rev().map(row);
        Some(std::iter::once(heading).chain(rows).collect())
    };
    terrain.maps.iter().filter_map(sketch).collect()
}

/// A line for each stretch of a row whose cells have the same words.
fn stretches(layer: &Layer, cells: &[Cell], words: impl Fn(Cell) -> String) -> Vec<String> {
    let cells = Vec::from_iter(cells.iter().map(|&it| (layer.in_level(it), words(it))));
    let runs = cells.chunk_by(|a, b| a.0.step(1, 0) == b.0 && a.1 == b.1);
    let line = |run: &[(Cell, String)]| match run {
        [(first, words), .., (last, _)] => format!("{first} to {last}  {words}"),
        _ => format!("{}  {}", run[0].0, run[0].1),
    };
    runs.map(line).collect()
}

/// A line for each row, such as `row 4  tile 1 at 3, 9; tile 5 at 12`.
fn variants(layer: &Layer, cells: &[Cell]) -> Vec<String> {
    let line = |row: &[Cell]| {
        let mut columns = BTreeMap::<_, Vec<_>>::new();
        for &cell in row {
            let column = layer.in_level(cell).x.to_string();
            columns.entry(layer.get(cell)).or_default().push(column);
        }
        let words =
            |(tile, at): (_, Vec<String>)| format!("{} at {}", tile_words(tile), at.join(", "));
        let words = Vec::from_iter(columns.into_iter().map(words));
        format!("row {}  {}", layer.in_level(row[0]).y, words.join("; "))
    };
    cells.chunk_by(|a, b| a.y == b.y).map(line).collect()
}

/// What a sketch does not show. A picture that the editor would pick by itself is left unsaid, so
/// that painting one wall changes one line.
pub fn lists(tree: &Tree, terrain: &StoredTerrain) -> Vec<Vec<String>> {
    let list = |(&at, (role, layer)): (&usize, &(Role, Layer))| {
        let mut cells = Vec::from_iter(layer.cells());
        cells.sort_by_key(|cell| (-cell.y, cell.x));
        let mut lines = vec![format!("[Tiles of {}]", tree.nodes[at].name())];
        match role {
            Role::Walls { .. } => {
                if corners(layer).is_none() {
                    lines.extend(stretches(layer, &cells, |_| "wall".into()));
                }
                let neighbours_of = neighbours_in(&layer.tiles);
                cells
                    .retain(|&it| layer.get(it) != Some(tile_of(neighbours_of(it).picture_at(it))));
                lines.extend(variants(layer, &cells));
            }
            Role::Floor => {
                // Its variants differ from cell to cell, so one cell speaks for all.
                let plain = |tile| terrain.plain_floor(Cell::default(), tile);
                lines.extend(stretches(layer, &cells, |cell| {
                    match layer.get(cell).map(plain) {
                        ground if ground == Some(plain(tile_of(0))) => "floor".into(),
                        ground => format!("ground like {}", tile_words(ground)),
                    }
                }));
                let (floor_for, is_wall) = (terrain.floor_fitter(layer), terrain.walls());
                cells.retain(|&it| {
                    layer.get(it) != Some(floor_for(it)) && !is_wall(layer.in_level(it))
                });
                lines.extend(variants(layer, &cells));
            }
            Role::Decoration => {
                lines.extend(stretches(layer, &cells, |it| tile_words(layer.get(it))))
            }
            Role::Preview => {}
        }
        lines
    };
    terrain.maps.iter().map(list).collect()
}
