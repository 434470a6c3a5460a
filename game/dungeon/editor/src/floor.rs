//! Painting a room's floor.

use dungeon_rules::{Height, Tile};
use dungeon_tools::rooms::looks;
use fyrox::scene::tilemap::TileMapData;
use rules::grid::Cell;
use sim::space::tile_of;
use workshop::extension::{FloorStroke, Surface};
use workshop::level::view::position;

const GROUNDS: [(&str, Tile); 3] = [
    ("Ledge", Tile::Floor(Height(1))),
    ("High ledge", Tile::Floor(Height(2))),
    ("Pit", Tile::Pit),
];

pub fn grounds() -> Vec<(&'static str, u8)> {
    let picture = |tile| looks::picture_of(tile, Cell::default(), Tile::Wall);
    GROUNDS.map(|(name, tile)| (name, picture(tile))).into()
}

pub fn surface_of(ground: Tile) -> Surface {
    let own = GROUNDS.iter().position(|&(_, it)| it == ground);
    own.map_or(Surface::Floor, Surface::Own)
}

/// Gives it its heights, shadows and cliffs. Pictures that still fit stay.
pub fn fit(stroke: &FloorStroke, floor: &mut TileMapData) {
    let ground = |walls: &TileMapData, floor: &TileMapData, cell| match walls.get(position(cell)) {
        Some(_) => Tile::Wall,
        None => looks::meaning_of(floor.get(position(cell))),
    };
    let before = |cell| ground(stroke.walls_before, stroke.floor_before, cell);
    let painted = floor.clone();
    let after = |cell| match stroke.surface.filter(|_| stroke.cells.contains(&cell)) {
        Some(Surface::Wall) => Tile::Wall,
        Some(Surface::Floor) => Tile::Floor(Height(0)),
        Some(Surface::Own(index)) => GROUNDS[index].1,
        None => ground(stroke.walls, &painted, cell),
    };
    for cell in stroke
        .cells
        .iter()
        .flat_map(|&cell| [cell, cell.step(0, -1)])
    {
        let picture = |ground: &dyn Fn(Cell) -> Tile| {
            looks::picture_of(ground(cell), cell, ground(cell.step(0, 1)))
        };
        let is_new = stroke.floor_before.get(position(cell)).is_none();
        if painted.get(position(cell)).is_some() && (is_new || picture(&after) != picture(&before))
        {
            floor.set(position(cell), tile_of(picture(&after)));
        }
    }
}
