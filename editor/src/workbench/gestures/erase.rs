//! Erasing things, or the tiles of the uppermost tile map that has one under the mouse.

use super::commands::{set_field, step, with_tiles};
use super::paint::{Ink, Stroke, line, position};
use super::{Board, Gesture};
use crate::tab::selecting;
use crate::widgets::colour;
use crate::workbench::overlay::Shape;
use crate::workbench::view::{self, TileGrid};
use crate::workbench::{supplies, things};
use fyrox::core::{TypeUuidProvider, pool::Handle};
use fyrox::scene::node::Node;
use fyroxed_base::command::Command;
use fyroxed_base::{
    scene::commands::graph::DeleteSubGraphCommand, world::selection::GraphSelection,
};
use game::dungeon::Drawing;
use game::re::Gate;
use game::space::Vec2;
use tools::reflect::{Content, field};

pub fn begin(board: &Board, at: Vec2) -> Box<dyn Gesture> {
    let content = board.content();
    if things::at(content, at).is_some() {
        return Box::new(Sweep {
            last: at,
            things: Vec::new(),
        });
    }
    let has_tile = |map: &&Node| {
        let cell = position(TileGrid::of_map(map).cell_at(at));
        with_tiles(content.graph, map.handle(), |tiles| tiles.get(cell))
            .flatten()
            .is_some()
    };
    // What is left outside when a room is made smaller.
    let is_outside = Drawing::read(content.graph, content.root)
        .is_ok_and(|room| room.layout.tiles.get(room.cell_at(at)).is_none());
    let leftover = supplies::floor(content).filter(|_| is_outside);
    let decoration = supplies::decorations(content)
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
        let mut commands = vec![selecting(Vec::new())];
        let plates_of = |gate: &Node| {
            Some((
                gate.handle(),
                field::<Gate, Vec<Handle<Node>>>(gate, "plates")?,
            ))
        };
        for (gate, mut plates) in board
            .content()
            .nodes()
            .filter_map(plates_of)
            .collect::<Vec<_>>()
        {
            if plates
                .extract_if(.., |plate| self.things.contains(plate))
                .count()
                > 0
            {
                commands.push(set_field(
                    board.graph,
                    gate,
                    Gate::type_uuid(),
                    "plates",
                    plates,
                ));
            }
        }
        let roots = GraphSelection::from_list(self.things).root_nodes(board.graph);
        commands.extend(
            roots
                .into_iter()
                .map(|thing| Command::new(DeleteSubGraphCommand::new(thing))),
        );
        step("Erase", commands)
    }
}
