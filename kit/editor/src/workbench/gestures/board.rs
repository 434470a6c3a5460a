use crate::level::canvas::Shape;
use crate::workbench::section::{Draft, Mark, Scope, Section, revise};
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::gui::message::KeyboardModifiers;
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::Command;
use sim::space::Vec2;

/// The scene under the mouse.
pub struct Board<'a> {
    pub graph: &'a mut Graph,
    pub scope: Scope,
    pub mark: Mark,
    pub selected: &'a [Handle<Node>],
    pub keys: KeyboardModifiers,
    /// In tiles.
    pub pixel_size: f32,
}

impl Board<'_> {
    pub fn content(&self) -> Content<'_> {
        Content {
            graph: self.graph,
            root: self.scope.root,
        }
    }

    /// What is selected, if this is a level and that is a section or things.
    pub fn section(&self) -> Option<Section> {
        (self.scope.palette).and_then(|_| self.mark.section(self.content(), self.selected))
    }

    /// See [`revise`].
    pub fn revise(
        &self,
        name: &'static str,
        work: impl FnOnce(&mut Draft, Option<Section>) -> Option<Section> + 'static,
    ) -> Command {
        revise(name, self.scope, self.mark.clone(), work)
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
