//! The pictures of a room's tiles. `docs/designers/art.md` shows the sheets' layout.

use super::files::style_of;
use check::content::Content;
use check::tiling::{Spot, Tiling};
use dungeon::{Drawing, DungeonStyle, RoomCard};
use dungeon_rules::{Tile, look};
use fyrox::core::{TypeUuidProvider, algebra::Vector2, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap, TileMapData};
use fyrox::scene::{graph::Graph, node::Node};
use rules::grid::Cell;
use sim::declared::copy_of_prefab;
use sim::space::{mirror, place_of, tile_of};

pub use dungeon_rules::look::picture_of;

pub const WALLS: &str = "Walls";
pub const FLOOR: &str = "Floor";
/// It only shows how the tall walls will look. The game builds its own.
pub const BACK_WALLS: &str = "Back walls";

const FLOOR_SHEET_PICTURES: u8 = 32;

pub const TILING: Tiling = Tiling {
    root_script: RoomCard::type_uuid,
    floor: |cell, here, above| picture_of(ground_of(here), cell, ground_of(above)),
    previews: &[BACK_WALLS],
};

fn ground_of(spot: Spot) -> Tile {
    match spot.is_wall {
        true => Tile::Wall,
        false => meaning_of(spot.floor),
    }
}

/// What a cell of a room's Floor tile map stands for.
pub fn meaning_of(tile: Option<TileDefinitionHandle>) -> Tile {
    tile.map_or(Tile::Pit, |tile| {
        look::ground_of((0..FLOOR_SHEET_PICTURES).find(|&picture| tile_of(picture) == tile))
    })
}

pub fn tile_map(content: Content, name: &str) -> Option<Handle<Node>> {
    let is_it = |node: &&Node| node.name() == name && node.cast::<TileMap>().is_some();
    content.nodes().find(is_it).map(|map| map.handle())
}

/// Gives a room its style's tile sets, and the tall walls that follow from its walls. That leaves
/// nothing for undo to take back. It does nothing to any other scene.
pub fn dress(graph: &mut Graph, root: Handle<Node>) -> Option<()> {
    let style: DungeonStyle = copy_of_prefab(&style_of(Content { graph, root })?)?;
    for (name, set) in [
        (WALLS, style.wall_tiles.take()),
        (FLOOR, style.floor_tiles.take()),
        (BACK_WALLS, style.back_wall_tiles.take()),
    ] {
        if let Some(map) = tile_map(Content { graph, root }, name)
            && let Ok(map) = graph.try_get_mut_of_type::<TileMap>(map)
            && set.is_some()
            && map.tile_set() != set.as_ref()
        {
            map.set_tile_set(set);
            // It belongs to the old tile set.
            map.set_active_brush(None);
        }
    }

    let map = &graph[tile_map(Content { graph, root }, BACK_WALLS)?];
    let drawing = Drawing::read(graph, root).ok()?;
    let mut faces = TileMapData::default();
    for (cell, picture) in look::back_walls(&drawing.layout.tiles) {
        let Cell { x, y } = Cell::containing(mirror(drawing.place_of(cell) - place_of(map)).into());
        faces.set(Vector2::new(x, y), tile_of(picture));
    }
    *map.cast::<TileMap>()?.tiles()?.data_ref().as_loaded_mut()? = faces;
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use dungeon_rules::Height;

    #[test]
    fn the_game_reads_each_picture_as_what_was_painted() {
        let floors = [0, 1, 2].map(|ledges| Tile::Floor(Height(ledges)));
        for tile in floors.into_iter().chain([Tile::Pit]) {
            for (x, above) in (0..60).zip([Tile::Pit, Tile::Wall, floors[0]].into_iter().cycle()) {
                let picture = picture_of(tile, Cell { x, y: 3 }, above);
                assert_eq!(meaning_of(Some(tile_of(picture))), tile);
            }
        }
    }
}
