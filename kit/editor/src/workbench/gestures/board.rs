use crate::extension::PieceEditor;
use crate::level::canvas::Shape;
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::gui::message::KeyboardModifiers;
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::Command;
use sim::space::Vec2;

/// The scene under the mouse.
pub struct Board<'a> {
    pub graph: &'a mut Graph,
    pub root: Handle<Node>,
    /// `Some` if it is a piece of a level.
    pub piece: Option<&'static dyn PieceEditor>,
    pub selected: &'a [Handle<Node>],
    pub keys: KeyboardModifiers,
    /// In tiles.
    pub pixel_size: f32,
}

impl Board<'_> {
    pub fn content(&self) -> Content<'_> {
        Content {
            graph: self.graph,
            root: self.root,
        }
    }
}

pub trait Gesture {
    fn drag(&mut self, board: &mut Board, to: Vec2);

    fn shapes(&self, _content: Content) -> Vec<Shape> {
        Vec::new()
    }

    /// `None` if it came to nothing.
    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command>;
}
