//! Merging tile maps tile by tile.
//!
//! Painting one wall changes the edges and shadows around it. That is no edit of those tiles, so it
//! gives way to the other side's, and the pictures are picked again afterwards.

use super::cast::{Cast, Member};
use super::conflict::{Conflict, Dispute};
use super::three::{Side, Three};
use crate::stored::{Layer, Role, StoredTerrain, position, tile_words};
use crate::tiling::{fit_edges, neighbours_in};
use fyrox::scene::tilemap::TileDefinitionHandle;
use rules::grid::Cell;
use sim::space::tile_of;
use std::collections::{BTreeMap, HashSet};

/// What a side has on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Painted {
    tile: Option<TileDefinitionHandle>,
    /// What it stands for, whatever its edges.
    ground: Option<TileDefinitionHandle>,
    /// Whether the editor would have picked that picture by itself.
    is_fitted: bool,
}

fn reader(terrain: &StoredTerrain, role: Role, layer: &Layer) -> impl Fn(Cell) -> Painted {
    let (neighbours_of, floor_for) = (neighbours_in(&layer.tiles), terrain.floor_fitter(layer));
    move |cell| {
        let tile = layer.get(cell);
        let (ground, is_fitted) = match (role, tile) {
            (Role::Walls { has_auto_edges }, Some(tile))
                if has_auto_edges && tile.page == tile_of(0).page =>
            {
                let fitting = tile_of(neighbours_of(cell).picture_at(cell));
                (Some(tile_of(0)), tile == fitting)
            }
            (Role::Floor, Some(tile)) => {
                let ground = terrain.plain_floor(cell, tile);
                (Some(ground), tile == floor_for(cell))
            }
            _ => (tile, false),
        };
        Painted {
            tile,
            ground,
            is_fitted,
        }
    }
}

/// Of a cell that both sides have changed.
fn winner_of(cell: Three<Painted>) -> Option<Side> {
    let gives_way = |side: Side| {
        let (own, other) = (cell[side], cell[side.other()]);
        own.is_fitted && (own.ground == cell.base.ground || own.ground == other.ground)
    };
    Side::BOTH.into_iter().find(|side| gives_way(side.other()))
}

struct MapMerge {
    role: Role,
    layer: Layer,
    /// The cells whose pictures the editor had picked.
    fitted: Vec<Cell>,
}

fn merge_map(
    cast: &Cast,
    member: Member,
    winner: Side,
    conflicts: &mut Vec<Conflict>,
) -> Option<MapMerge> {
    let maps = cast.terrains.as_ref().zip(cast.members[member]);
    let maps = maps.map(|(terrain, at)| terrain.maps.get(&at?));
    let (role, ours) = maps.theirs.and(maps.ours)?;
    let empty = Layer::default();
    let layers = maps.map(|it| it.map_or(&empty, |it| &it.1));
    let readers = (cast.terrains.as_ref().zip(layers)).map(|it| reader(it.0, *role, it.1));
    let mut merged = MapMerge {
        role: *role,
        layer: Layer {
            origin: ours.origin,
            ..Layer::default()
        },
        fitted: Vec::new(),
    };
    for cell in HashSet::<_>::from_iter(layers.ours.cells().chain(layers.theirs.cells())) {
        let tiles = layers.map(|it| it.get(cell));
        let side = tiles.plain_winner().or_else(|| match role {
            Role::Preview => Some(Side::Ours),
            _ => winner_of(readers.as_ref().map(|read| read(cell))),
        });
        let side = side.unwrap_or_else(|| {
            let [ours, theirs] = Side::BOTH.map(|side| tile_words(tiles[side]));
            conflicts.push(Conflict {
                place: Some(merged.layer.in_level(cell)),
                subject: cast.subject(member).1,
                dispute: Dispute::Differs { ours, theirs },
            });
            winner
        });
        if let Some(tile) = tiles[side] {
            merged.layer.tiles.set(position(cell), tile);
            if *role == Role::Floor && readers[side](cell).is_fitted {
                merged.fitted.push(cell);
            }
        }
    }
    let has_changed = |side: Side| {
        let mut cells = layers[side].cells().chain(layers.base.cells());
        cells.any(|cell| layers[side].get(cell) != layers.base.get(cell))
    };
    let wants_edges = matches!(role, Role::Walls { has_auto_edges } if *has_auto_edges);
    if wants_edges && Side::BOTH.into_iter().all(has_changed) {
        fit_edges(&mut merged.layer.tiles);
    }
    Some(merged)
}

/// The tile maps that both sides have, by member.
pub fn merge(cast: &Cast, winner: Side, conflicts: &mut Vec<Conflict>) -> StoredTerrain {
    let mut terrain = StoredTerrain {
        maps: BTreeMap::new(),
        tiling: cast.terrains.ours.tiling,
    };
    let mut floors = Vec::new();
    for &at in cast.terrains.ours.maps.keys() {
        let member = cast.roles.ours[at];
        if let Some(merged) = merge_map(cast, member, winner, conflicts) {
            terrain.maps.insert(member, (merged.role, merged.layer));
            floors.push((member, merged.fitted));
        }
    }
    for (member, cells) in floors {
        let pictures = {
            let floor_for = terrain.floor_fitter(&terrain.maps[&member].1);
            Vec::from_iter(cells.into_iter().map(|cell| (cell, floor_for(cell))))
        };
        if let Some((_, floor)) = terrain.maps.get_mut(&member) {
            (pictures.into_iter()).for_each(|(cell, tile)| floor.tiles.set(position(cell), tile));
        }
    }
    terrain
}
