//! Placing one prefab, or a row of them.

use super::board::{Board, Gesture};
use super::commands::{AddInstances, move_node, set_field, slot_of, step};
use super::paint::{Ink, Stroke};
use crate::level::things::{self, Picture, around};
use crate::level::{canvas::Shape, prefab::Prefab, view::TileGrid};
use crate::tab::selecting;
use crate::widgets::colour;
use check::{content::Content, palette::Group};
use fyrox::scene::node::Node;
use fyroxed_base::command::Command;
use sim::space::{Vec2, place_of};

const LONGEST_ROW: u16 = 500;
/// In tiles.
const SAME_PLACE: f32 = 0.25;

pub fn ghost(prefab: &Prefab, place: Vec2) -> Vec<Shape> {
    let moved = |picture: &Picture| Shape::Picture(picture.clone().moved(place));
    let cell = Shape::frame(around(place, Vec2::repeat(0.5)), colour::PLAIN, 1.0);
    prefab.pictures.iter().map(moved).chain([cell]).collect()
}

pub struct Row {
    prefab: Prefab,
    first: Vec2,
    places: Vec<Vec2>,
}

impl Row {
    pub fn begin(board: &Board, prefab: Prefab, at: Vec2) -> Self {
        Self {
            prefab,
            first: TileGrid::of(board.content()).snap(at),
            places: Vec::new(),
        }
    }

    fn instances<'a>(&self, content: Content<'a>) -> impl Iterator<Item = &'a Node> {
        let is_instance = |node: &&Node| {
            node.is_resource_instance_root() && node.resource().as_ref() == Some(&self.prefab.model)
        };
        content.nodes().filter(is_instance)
    }

    /// Whether it is a marker that names another prefab than the one in hand, or none.
    fn renames(&self, instance: &Node) -> bool {
        let wanted = self.prefab.stands_for.as_ref();
        wanted.is_some_and(|(marker, wanted)| marker.named_by(instance).as_ref() != Some(wanted))
    }
}

impl Gesture for Row {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        let to = TileGrid::of(board.content()).snap(to);
        if self.prefab.is_unique || self.prefab.group == Group::Goal {
            return self.places = vec![to];
        }
        // Along the nearer axis, with room for each picture.
        let axis = (to - self.first).iamax();
        let bounds = things::union(self.prefab.pictures.iter().map(|picture| picture.bounds))
            .unwrap_or_default();
        let (length, size) = (
            (to - self.first)[axis],
            (bounds.max - bounds.min)[axis].floor().max(1.0),
        );
        let mut stride = Vec2::zeros();
        stride[axis] = size.copysign(length);
        let taken = self
            .instances(board.content())
            .filter(|node| !self.renames(node));
        let taken: Vec<_> = taken.map(place_of).collect();
        let places = (0..=((length.abs() / size + 0.01) as u16).min(LONGEST_ROW))
            .map(|count| self.first + stride * f32::from(count));
        self.places = places
            .filter(|place| {
                taken
                    .iter()
                    .all(|other| (other - place).norm() > SAME_PLACE)
            })
            .collect();
    }

    fn shapes(&self, _: Content) -> Vec<Shape> {
        self.places
            .iter()
            .flat_map(|&place| ghost(&self.prefab, place))
            .collect()
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let first = *self.places.first()?;
        let existing = self
            .instances(board.content())
            .next()
            .map(|node| node.handle());
        if let Some(node) = existing.filter(|_| self.prefab.is_unique) {
            return step(
                "Move",
                vec![move_node(board.graph, node, first), selecting(vec![node])],
            );
        }
        let mut commands = Vec::new();
        if self.prefab.is_block {
            let mut stroke = Box::new(Stroke::begin(board, Ink::NoWall, first));
            stroke.cover_places(board, self.places.iter().copied());
            commands.extend(stroke.finish(board));
        }
        let mut places = self.places.clone();
        if let Some((marker, named)) = &self.prefab.stands_for {
            let others = self
                .instances(board.content())
                .filter(|node| self.renames(node));
            let others = others.filter_map(|node| Some((slot_of(marker, node)?, place_of(node))));
            for (slot, place) in Vec::from_iter(others) {
                if places
                    .extract_if(.., |new| (*new - place).norm() <= SAME_PLACE)
                    .count()
                    > 0
                {
                    commands.push(set_field(board.graph, slot, Some(named.clone())));
                }
            }
        }
        if !places.is_empty() {
            let parent = self.prefab.group.parent_in(board.content()).handle();
            let add = AddInstances::new(self.prefab.clone(), parent, places);
            commands.push(Command::new(add));
        }
        step(&format!("Place {}", self.prefab.name), commands)
    }
}
