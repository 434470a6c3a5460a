use fyrox::core::algebra::Vector2;
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{OptionTileRect, TileMap, TileMapData};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use game::scripts::Walls;
use rules::autotile::Neighbours;
use rules::grid::Cell;
use tools::sketch::tile_of;

/// Gives each painted wall the picture that fits its neighbours. The pictures follow from where
/// the walls are, so undo needs no help.
pub struct AutoEdges;

impl EditorPlugin for AutoEdges {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let nodes = crate::tab::content(editor)
            .into_iter()
            .flat_map(|content| content.nodes());
        for tiles in nodes
            .filter(|node| wants_edges(node))
            .filter_map(|node| node.cast::<TileMap>()?.tiles())
        {
            if let Some(tiles) = tiles.data_ref().as_loaded_mut() {
                fit_edges(tiles);
            }
        }
    }
}

pub fn wants_edges(node: &Node) -> bool {
    tools::reflect::field::<Walls, bool>(node, "auto_edges") == Some(true)
}

pub fn fit_edges(tiles: &mut TileMapData) {
    let mut bounds = OptionTileRect::default();
    tiles.iter().for_each(|(at, _)| bounds.push(at));
    let is_wall = |cell: Cell| {
        let at = Vector2::new(cell.x, cell.y);
        tiles.get(at).is_some() || !bounds.contains(at)
    };
    let on_first_page = tiles
        .iter()
        .filter(|(_, tile)| tile.page == tile_of(0).page);
    let misfits: Vec<_> = on_first_page
        .filter_map(|(at, tile)| {
            let cell = Cell { x: at.x, y: at.y };
            let neighbours = Neighbours::of(cell, is_wall);
            let fits = neighbours
                .pictures()
                .into_iter()
                .any(|picture| tile_of(picture) == tile);
            (!fits).then(|| (at, tile_of(neighbours.picture_at(cell))))
        })
        .collect();
    for (at, tile) in misfits {
        tiles.set(at, tile);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn misfits_are_replaced_and_a_chosen_variant_stays() {
        let (barred_window, lone_pillar, enclosed) = (tile_of(53), tile_of(0), tile_of(46));
        let mut tiles = TileMapData::default();
        for x in 0..5 {
            tiles.set(Vector2::new(x, 4), barred_window);
            tiles.set(Vector2::new(x, 0), barred_window);
        }
        tiles.set(Vector2::new(2, 2), enclosed);
        fit_edges(&mut tiles);
        assert_eq!(tiles.get(Vector2::new(2, 4)), Some(barred_window));
        assert_ne!(tiles.get(Vector2::new(2, 0)), Some(barred_window));
        assert_eq!(tiles.get(Vector2::new(2, 2)), Some(lone_pillar));
        assert_eq!(tiles.iter().count(), 11);
    }
}
