use super::commands::{set_field, step};
use super::{Board, Gesture};
use crate::widgets::colour;
use crate::workbench::{overlay::Shape, things};
use fyrox::core::{TypeUuidProvider, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::command::Command;
use game::re::{Gate, Plate};
use game::space::{Vec2, place_of};
use tools::reflect::{Content, field, has};

/// A drag between a plate and a gate, either way.
pub struct Linking {
    from: Handle<Node>,
    to: Vec2,
}

impl Linking {
    pub fn begin(board: &Board, at: Vec2) -> Option<Self> {
        let thing = things::at(board.content(), at)
            .filter(|thing| has::<Plate>(thing) || has::<Gate>(thing))?;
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
        let ends = [
            &board.graph[self.from],
            things::at(board.content(), self.to)?,
        ];
        let plate = ends.iter().find(|end| has::<Plate>(end))?.handle();
        let gate = ends.iter().find(|end| has::<Gate>(end))?;
        let (mut plates, gate) = (
            field::<Gate, Vec<Handle<Node>>>(gate, "plates")?,
            gate.handle(),
        );
        let was_linked = plates.contains(&plate);
        plates.retain(|&other| other != plate && board.graph.is_valid_handle(other));
        plates.extend((!was_linked).then_some(plate));
        step(
            "Link",
            vec![set_field(
                board.graph,
                gate,
                Gate::type_uuid(),
                "plates",
                plates,
            )],
        )
    }
}
