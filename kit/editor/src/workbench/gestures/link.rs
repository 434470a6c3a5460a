use super::board::{Board, Gesture};
use super::commands::{set_field, step};
use crate::level::fields::{Wiring, declares};
use crate::level::{canvas::Shape, things};
use crate::widgets::colour;
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::command::Command;
use sim::declared::Fact;
use sim::space::{Vec2, place_of};

/// A drag between a trigger and what it works, either way.
pub struct Linking {
    from: Handle<Node>,
    to: Vec2,
}

impl Linking {
    pub fn begin(board: &Board, at: Vec2) -> Option<Self> {
        let is_end = |fact: &Fact| matches!(fact, Fact::Trigger(_) | Fact::Triggered { .. });
        let thing = things::at(board.content(), at).filter(|thing| declares(thing, is_end))?;
        Some(Self {
            from: thing.handle(),
            to: at,
        })
    }
}

impl Gesture for Linking {
    fn drag(&mut self, _: &mut Board, to: Vec2) {
        self.to = to;
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        let from = place_of(&content.graph[self.from]);
        vec![
            Shape::Line(vec![from, self.to], colour::LINK, 2.0),
            Shape::Dot(self.to, colour::LINK, 4.0),
        ]
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let to = things::at(board.content(), self.to).filter(|to| to.handle() != self.from)?;
        let from = &board.graph[self.from];
        let link = |(trigger, target): (&Node, _)| {
            Some((
                trigger.handle(),
                Wiring::of(target).find(|it| it.takes(trigger))?,
            ))
        };
        let (
            trigger,
            Wiring {
                slot, mut triggers, ..
            },
        ) = link((from, to)).or(link((to, from)))?;
        let was_linked = triggers.contains(&trigger);
        triggers.retain(|&other| other != trigger && board.graph.is_valid_handle(other));
        triggers.extend((!was_linked).then_some(trigger));
        step("Link", vec![set_field(board.graph, slot, triggers)])
    }
}
