//! Taking a run back to an earlier tick, for a search. Its nodes are the search's own business.

use super::dash::Dashes;
use super::handling::Bodies;
use super::run::{Bounds, Run};
use crate::space::Vec2;
use rules::input::Input;
use rules::run::RunResult;

/// All of a run that changes as it is played.
#[derive(Clone, Debug)]
pub struct Bookmark {
    tick: u32,
    input: Input,
    bounds: Bounds,
    focus: Vec2,
    result: Option<RunResult>,
    dashes: Dashes,
    bodies: Bodies,
}

impl Run {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            tick: self.state.tick,
            input: self.state.input,
            bounds: self.state.bounds,
            focus: self.state.focus,
            result: self.state.result,
            dashes: self.dashes.clone(),
            bodies: self.bodies.clone(),
        }
    }

    /// The run then counts as tuned, since no inputs lead to it.
    pub fn go_to(&mut self, bookmark: &Bookmark) {
        let state = &mut *self.state;
        (state.tick, state.input) = (bookmark.tick, bookmark.input);
        (state.bounds, state.focus) = (bookmark.bounds, bookmark.focus);
        (state.result, state.tuned) = (bookmark.result, true);
        self.dashes.clone_from(&bookmark.dashes);
        self.bodies.clone_from(&bookmark.bodies);
        (self.failure, self.log) = Default::default();
    }
}
