//! The pictures that follow from where the walls and the ground are.

use fyrox::core::{Uuid, algebra::Vector2};
use fyrox::scene::tilemap::{OptionTileRect, TileDefinitionHandle, TileMapData};
use rules::autotile::{Neighbours, floor_picture};
use rules::grid::Cell;
use sim::space::tile_of;

/// What is on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub floor: Option<TileDefinitionHandle>,
    pub is_wall: bool,
}

/// How a mode's own tools pick pictures, in the scenes whose root has one script.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub root_script: fn() -> Uuid,
    /// The picture of the floor on a cell, given what is there and what is just above.
    pub floor: fn(Cell, Spot, Spot) -> u8,
    /// The tile maps that the editor draws afresh by itself, and that the game ignores.
    pub previews: &'static [&'static str],
}

impl Tiling {
    /// A wall casts a shadow on the floor below it.
    pub const USUAL: Self = Self {
        root_script: Uuid::nil,
        floor: |cell, _, above| floor_picture(cell, above.is_wall),
        previews: &[],
    };
}

/// Tells the neighbours of any cell. All that lies beyond the outermost walls counts as wall.
pub fn neighbours_in(tiles: &TileMapData) -> impl Fn(Cell) -> Neighbours {
    let mut bounds = OptionTileRect::default();
    tiles.iter().for_each(|(at, _)| bounds.push(at));
    move |cell| {
        Neighbours::of(cell, |cell| {
            let at = Vector2::new(cell.x, cell.y);
            tiles.get(at).is_some() || !bounds.contains(at)
        })
    }
}

/// Gives each wall the picture of its edges and corners. One that fits already stays.
pub fn fit_edges(tiles: &mut TileMapData) {
    // The engine's listing of tiles ends at a chunk that has been emptied.
    tiles.shrink_to_fit();
    let misfits: Vec<_> = {
        let neighbours_of = neighbours_in(tiles);
        let on_first_page = (tiles.iter()).filter(|(_, tile)| tile.page == tile_of(0).page);
        let misfit = |(at, tile): (Vector2<i32>, _)| {
            let cell = Cell { x: at.x, y: at.y };
            let neighbours = neighbours_of(cell);
            let fits = (neighbours.pictures().into_iter()).any(|picture| tile_of(picture) == tile);
            (!fits).then(|| (at, tile_of(neighbours.picture_at(cell))))
        };
        on_first_page.filter_map(misfit).collect()
    };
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
