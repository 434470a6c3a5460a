//! The tiles of a stored tile map.

use super::nodes::StoredNode;
use super::region::{Field, Region};
use base64::prelude::{BASE64_STANDARD, Engine};
use fyrox::core::algebra::Vector2;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapData};
use rules::autotile::SHEET_COLUMNS;
use rules::grid::Cell;
use sim::space::{mirror, tile_at};
use std::collections::BTreeMap;

/// Where a tile map's node has its resource, and where that has its chunks.
const RESOURCE: [&str; 4] = ["NodeData", "Tiles", "Value", "Data"];
const CHUNKS: [&str; 3] = ["Embedded", "ArcData", "Data"];

/// A chunk is this many tiles wide and high, and each tile is four numbers of two bytes.
const SIDE: i32 = 16;
const TILE_BYTES: usize = 8;
const FURTHEST: i32 = 1 << 24;

pub fn position(cell: Cell) -> Vector2<i32> {
    Vector2::new(cell.x, cell.y)
}

#[derive(Clone, Default)]
pub struct Layer {
    pub tiles: TileMapData,
    /// The level's cell for the tile map's own 0, 0.
    pub origin: Cell,
}

impl Layer {
    /// `None` unless it is a tile map with tiles of its own.
    pub fn of(node: &StoredNode) -> Result<Option<Self>, String> {
        let Some(chunks) = node.data.at(&RESOURCE).and_then(|it| it.at(&CHUNKS)) else {
            return Ok(None);
        };
        let mut tiles = TileMapData::default();
        for chunk in &chunks.regions {
            read_chunk(chunk, &mut tiles).ok_or("it is damaged (some of its tiles are missing)")?;
        }
        let origin = tile_at(node.place() + mirror(Cell::default().centre().into()));
        Ok(Some(Self { tiles, origin }))
    }

    pub fn get(&self, cell: Cell) -> Option<TileDefinitionHandle> {
        self.tiles.get(position(cell))
    }

    /// In no order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.tiles.iter().map(|(at, _)| Cell { x: at.x, y: at.y })
    }

    pub fn in_level(&self, cell: Cell) -> Cell {
        cell.step(self.origin.x, self.origin.y)
    }

    /// Whether it has a tile on one of the level's cells.
    pub fn covers(&self, cell: Cell) -> bool {
        let back = [self.origin.x, self.origin.y].map(i32::saturating_neg);
        self.get(cell.step(back[0], back[1])).is_some()
    }
}

fn read_chunk(chunk: &Region, tiles: &mut TileMapData) -> Option<()> {
    let (x, y) = chunk.value("Key")?.split_once(';')?;
    let is_corner = |it: &i32| it % SIDE == 0 && (-FURTHEST..FURTHEST).contains(it);
    let [x, y] = [x, y].map(|it| it.trim().parse().ok().filter(is_corner));
    let corner = Vector2::new(x?, y?);
    let bytes = BASE64_STANDARD.decode(chunk.value("Value")?).ok()?;
    (bytes.len() == (SIDE * SIDE) as usize * TILE_BYTES).then_some(())?;
    for (nth, bytes) in (0..).zip(bytes.chunks(TILE_BYTES)) {
        let [a, b, c, d] = [0, 2, 4, 6].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let tile = TileDefinitionHandle::new(a, b, c, d);
        if tile != TileDefinitionHandle::EMPTY {
            tiles.set(corner + Vector2::new(nth % SIDE, nth / SIDE), tile);
        }
    }
    Some(())
}

/// Gives a tile map these tiles, under the id that `like` has for its own.
pub fn set_tiles(map: &mut StoredNode, like: &StoredNode, tiles: &TileMapData) {
    let mut chunks = BTreeMap::new();
    for (at, tile) in tiles.iter() {
        let within = at.map(|it| it.rem_euclid(SIDE));
        let chunk = chunks.entry(format!("{}; {}", at.x - within.x, at.y - within.y));
        chunk.or_insert([TileDefinitionHandle::EMPTY; (SIDE * SIDE) as usize])
            [(within.x + within.y * SIDE) as usize] = tile;
    }
    let items = chunks.into_iter().map(|(corner, chunk)| {
        let numbers = (chunk.iter()).flat_map(|it| [it.page.x, it.page.y, it.tile.x, it.tile.y]);
        let bytes = BASE64_STANDARD.encode(Vec::from_iter(numbers.flat_map(i16::to_le_bytes)));
        let fields = vec![
            Field::new("Key", "vec2i32", corner),
            Field::new("Value", "data", bytes),
        ];
        Region::new("", fields, Vec::new())
    });
    if let (Some(own), Some(other)) = (map.data.at_mut(&RESOURCE), like.data.at(&RESOURCE)) {
        own.fields.clone_from(&other.fields);
        if let Some(chunks) = own.at_mut(&CHUNKS) {
            chunks.set_items(items);
        }
    }
}

/// Its number in the sheet, in reading order, as [`sim::space::tile_of`] has it.
pub fn tile_words(tile: Option<TileDefinitionHandle>) -> String {
    let Some(TileDefinitionHandle { page, tile }) = tile else {
        return "no tile".into();
    };
    let (columns, column, row) = (
        i32::from(SHEET_COLUMNS),
        i32::from(tile.x),
        -1 - i32::from(tile.y),
    );
    match page == Vector2::zeros() && (0..columns).contains(&column) && row >= 0 {
        true => format!("tile {}", row * columns + column),
        false => format!(
            "tile ({}, {}) of page ({}, {})",
            tile.x, tile.y, page.x, page.y
        ),
    }
}
