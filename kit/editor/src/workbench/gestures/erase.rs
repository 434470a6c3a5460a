//! Erasing things, or the tiles of the uppermost tile map that has one under the mouse.

use super::board::{Board, Gesture};
use super::paint::{Ink, Stroke, line};
use crate::level::view::{self, TileGrid, tile_under};
use crate::level::{canvas::Shape, things};
use crate::widgets::colour;
use crate::workbench::supplies;
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyroxed_base::{command::Command, world::selection::GraphSelection};
use sim::space::Vec2;

pub fn begin(board: &Board, at: Vec2) -> Box<dyn Gesture> {
    let content = board.content();
    if things::at(content, at).is_some() {
        return Box::new(Sweep {
            last: at,
            things: Vec::new(),
        });
    }
    let has_tile = |map: &&Node| tile_under(map, at).is_some();
    // What is left outside when a piece is made smaller.
    let frame = board.scope.piece.and_then(|piece| piece.frame(content));
    let is_outside = frame.is_some_and(|frame| !things::contains(frame.bounds, at));
    let leftover = supplies::floor(content).filter(|_| is_outside);
    let decoration = supplies::decorations(content, board.scope.piece)
        .chain(leftover)
        .find(has_tile);
    let ink = match decoration.filter(|_| view::walls(content).filter(has_tile).is_none()) {
        Some(map) => Ink::Tile(map.handle(), None),
        None => Ink::NoWall,
    };
    Box::new(Stroke::begin(board, ink, at))
}

struct Sweep {
    last: Vec2,
    things: Vec<Handle<Node>>,
}

impl Gesture for Sweep {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        let (content, grid) = (board.content(), TileGrid::of(board.content()));
        let (from, end) = (
            grid.cell_at(std::mem::replace(&mut self.last, to)),
            grid.cell_at(to),
        );
        let between = line(from, end)
            .filter(|&cell| cell != from && cell != end)
            .map(|cell| grid.centre(cell));
        for thing in between
            .chain([to])
            .filter_map(|place| things::at(content, place))
        {
            if !self.things.contains(&thing.handle()) {
                self.things.push(thing.handle());
            }
        }
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        let outlines = self
            .things
            .iter()
            .map(|&thing| things::outline(content.graph, &content.graph[thing]));
        outlines
            .map(|outline| Shape::Fill(outline, colour::BAD.with_new_alpha(130)))
            .collect()
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let things = GraphSelection::from_list(self.things).root_nodes(board.graph);
        Some(board.revise("Erase", move |draft, _| {
            draft.remove(&things);
            None
        }))
    }
}
