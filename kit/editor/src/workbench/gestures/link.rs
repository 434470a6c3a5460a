use super::board::{Board, Gesture};
use super::commands::{set_field, step};
use crate::level::fields::{Pairing, Wiring, declares};
use crate::level::{canvas::Shape, things};
use crate::widgets::colour;
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::command::Command;
use sim::declared::Fact;
use sim::space::{Vec2, place_of};

/// A drag between a trigger and what it works, either way, or between the two of a pair.
pub struct Linking {
    from: Handle<Node>,
    to: Vec2,
}

impl Linking {
    pub fn begin(board: &Board, at: Vec2) -> Option<Self> {
        let is_end = |fact: &Fact| {
            matches!(
                fact,
                Fact::Trigger(_) | Fact::Triggered { .. } | Fact::Paired { .. }
            )
        };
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
        if let Some((one, other)) = Pairing::of(from).zip(Pairing::of(to))
            && one.name == other.name
        {
            return pair(board, one, other);
        }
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

/// Makes two things each other's partner, or parts them if they are. Their old partners are left with none.
fn pair(board: &mut Board, one: Pairing, other: Pairing) -> Option<Command> {
    let (a, b) = (one.slot.node, other.slot.node);
    let was_paired = one.partner == b && other.partner == a;
    let pairings = Vec::from_iter(board.content().nodes().filter_map(Pairing::of));
    let commands = pairings.into_iter().filter_map(|it| {
        let partner = match it.slot.node {
            node if node == a && !was_paired => b,
            node if node == b && !was_paired => a,
            node if (node, it.partner) == (one.partner, a) => Handle::NONE,
            node if (node, it.partner) == (other.partner, b) => Handle::NONE,
            _ => return None,
        };
        Some(set_field(board.graph, it.slot, partner))
    });
    step("Link", commands.collect())
}
