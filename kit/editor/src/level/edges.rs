//! The edge and corner pictures of walls.

use super::fields::declares;
use fyrox::core::algebra::Vector2;
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{OptionTileRect, TileMapData};
use rules::autotile::Neighbours;
use rules::grid::Cell;
use sim::declared::Fact;
use sim::space::tile_of;

pub fn wants_edges(node: &Node) -> bool {
    declares(node, |fact| *fact == Fact::AutoEdges)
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
