//! Selecting things and sections, moving things, and dragging the ends of their ways.

use super::board::{Board, Gesture};
use super::commands::{move_node, set_field, step};
use super::sections::{Carrying, marquee};
use crate::level::view::{self, TileGrid};
use crate::level::{canvas::Shape, things};
use crate::widgets::colour;
use crate::workbench::section::{CellBox, Section};
use crate::workbench::survey::Way;
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::scene::{node::Node, transform::Transform};
use fyroxed_base::{command::Command, world::selection::GraphSelection};
use sim::space::{self, Vec2, mirror, move_to, place_of};

/// How far the mouse may move within a click.
const SLIP_PIXELS: f32 = 3.0;

pub fn begin(board: &Board, at: Vec2, handles: &[Way]) -> Box<dyn Gesture> {
    let reach = (Way::HANDLE_PIXELS + 3.0) * board.pixel_size;
    if let Some(&way) = handles.iter().find(|way| (way.to - at).norm() <= reach) {
        return Box::new(Steering {
            way,
            before: way.to,
        });
    }
    let is_under = |it: &Section| it.cells.contains(TileGrid::of(board.content()).cell_at(at));
    match board.mark.boxed(board.selected).filter(is_under) {
        Some(section) if !board.keys.shift && !board.keys.alt => {
            Box::new(Carrying::begin(section, at, among_things(board, at)))
        }
        _ => among_things(board, at),
    }
}

fn among_things(board: &Board, at: Vec2) -> Box<dyn Gesture> {
    let Some(thing) = things::at(board.content(), at).map(|thing| thing.handle()) else {
        return Box::new(Boxing {
            from: at,
            to: at,
            has_moved: false,
        });
    };
    let nodes = match board.selected.contains(&thing) {
        true => GraphSelection::from_list(board.selected.into()).root_nodes(board.graph),
        false => vec![thing],
    };
    let start = |node: Handle<Node>| {
        (
            node,
            place_of(&board.graph[node]),
            board.graph[node].local_transform().clone(),
        )
    };
    Box::new(Moving {
        thing,
        nodes: nodes.into_iter().map(start).collect(),
        from: at,
        by: Vec2::zeros(),
    })
}

/// Whole tiles among walls, and otherwise whole pixels.
fn snapped(board: &Board, by: Vec2) -> Vec2 {
    match view::walls(board.content()) {
        Some(_) if !board.keys.alt => by.map(f32::round),
        _ if by.norm() < SLIP_PIXELS * board.pixel_size => Vec2::zeros(),
        _ => space::snap(by),
    }
}

fn select(board: &Board, nodes: Vec<Handle<Node>>) -> Option<Command> {
    let is_new = nodes != board.selected || board.mark.boxed(board.selected).is_some();
    is_new.then(|| board.mark.selecting(nodes, None))
}

struct Moving {
    thing: Handle<Node>,
    nodes: Vec<(Handle<Node>, Vec2, Transform)>,
    from: Vec2,
    by: Vec2,
}

impl Gesture for Moving {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        self.by = snapped(board, to - self.from);
        for &(node, start, _) in &self.nodes {
            move_to(board.graph, node, start + self.by);
        }
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        for (node, _, transform) in &self.nodes {
            *board.graph[*node].local_transform_mut() = transform.clone();
        }
        if self.by == Vec2::zeros() {
            let mut selection = GraphSelection::from_list(if board.keys.shift {
                board.selected.into()
            } else {
                Vec::new()
            });
            selection.insert_or_exclude(self.thing);
            return select(board, selection.nodes);
        }
        let moves = self
            .nodes
            .iter()
            .map(|&(node, start, _)| move_node(board.graph, node, start + self.by));
        let mut commands: Vec<_> = moves.collect();
        commands.extend(select(
            board,
            self.nodes.iter().map(|(node, ..)| *node).collect(),
        ));
        step("Move", commands)
    }
}

/// It takes a section. With Shift it adds things to those that are selected, and with Alt it takes
/// only things.
struct Boxing {
    from: Vec2,
    to: Vec2,
    has_moved: bool,
}

impl Boxing {
    fn cells(&self, content: Content) -> CellBox {
        let [from, to] = [self.from, self.to].map(|it| TileGrid::of(content).cell_at(it));
        CellBox::spanning(from, to)
    }
}

impl Gesture for Boxing {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        self.to = to;
        self.has_moved |= (to - self.from).norm() > SLIP_PIXELS * board.pixel_size;
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        let marquee = self
            .has_moved
            .then(|| marquee(content, self.cells(content)));
        marquee.into_iter().flatten().collect()
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let mut nodes = Vec::from_iter(board.selected.iter().copied().filter(|_| board.keys.shift));
        if !self.has_moved {
            return select(board, nodes);
        }
        let section = Section::in_box(board.content(), board.scope, self.cells(board.content()));
        if board.scope.palette.is_some() && !board.keys.shift && !board.keys.alt {
            return Some(board.mark.selecting(section.things.clone(), Some(section)));
        }
        nodes.retain(|it| !section.things.contains(it));
        nodes.extend(section.things);
        select(board, nodes)
    }
}

struct Steering {
    way: Way,
    before: Vec2,
}

impl Gesture for Steering {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        self.way.to = self.before + snapped(board, to - self.before);
    }

    fn shapes(&self, _: Content) -> Vec<Shape> {
        let travel = mirror(self.way.to - self.way.from).add_scalar(0.0);
        let tag = Shape::Tag(
            self.way.to + Vec2::y() * 0.8,
            colour::CAUTION,
            format!("{}, {}", travel.x, travel.y),
        );
        self.way.shapes().into_iter().chain([tag]).collect()
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let Way { slot, from, to } = self.way;
        let mut commands = Vec::from_iter(select(board, vec![slot.node]));
        if to != self.before {
            let travel = space::snap(mirror(to - from)).add_scalar(0.0);
            commands.push(set_field(board.graph, slot, travel));
        }
        step("Change path", commands)
    }
}
