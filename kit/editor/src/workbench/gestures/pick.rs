//! Taking up the kind of whatever is under the mouse.

use super::board::Board;
use crate::extension::Surface;
use crate::level::things;
use crate::level::view::{self, tile_under};
use crate::workbench::supplies::{self, Paint};
use crate::workbench::tool::{Nib, Tool};
use sim::space::Vec2;

/// The uppermost of a thing, a wall, a decoration and the floor, among the `offered` tools.
pub fn pick(board: &Board, at: Vec2, offered: &[&Tool]) -> Option<Tool> {
    let content = board.content();
    let among =
        |is_it: &dyn Fn(&Tool) -> bool| offered.iter().copied().find(|it| is_it(it)).cloned();
    let surface =
        |wanted| among(&|it| matches!(it, Tool::Paint(Paint::Surface(it, _), _) if *it == wanted));
    let thing = things::at(content, at)
        .and_then(|thing| among(&|it| matches!(it, Tool::Place(prefab) if prefab.has_made(thing))));
    let wall = view::walls(content).and_then(|map| tile_under(map, at));
    let decoration = supplies::decorations(content, board.scope.piece).find_map(|map| {
        let paint = Paint::Tile(map.handle(), tile_under(map, at)?);
        Some(Tool::Paint(paint, Nib::Brush))
    });
    let floor = supplies::floor(content).and_then(|map| tile_under(map, at));
    let ground =
        (board.scope.piece.map(|it| it.surface_of(floor))).or(floor.map(|_| Surface::Floor));
    thing
        .or_else(|| wall.and_then(|_| surface(Surface::Wall)))
        .or(decoration)
        .or_else(|| surface(ground?))
}
