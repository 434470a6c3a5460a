//! Things that a script moves so far in one tick that they could skip the hero.

use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};

/// A longer step than this in one tick is a dash, in tiles.
const LONGEST_STEP: f32 = 0.25;

/// How many places on a dash must be tried, or `None` if `step` is too short to be one.
pub fn dash_looks(step: Vec2) -> Option<u16> {
    (step.norm() > LONGEST_STEP).then(|| (step.norm() / LONGEST_STEP).ceil() as u16)
}

/// How far nodes went in one tick.
#[derive(Clone, Debug, Default)]
pub struct Steps(FxHashMap<Handle<Node>, Vec2>);

impl Steps {
    pub fn note(&mut self, node: Handle<Node>, step: Vec2) {
        self.0.insert(node, step);
    }

    /// The step of a node, or of the nearest one above it that took it along.
    pub fn of(&self, graph: &Graph, mut node: Handle<Node>) -> Option<Vec2> {
        if self.0.is_empty() {
            return None;
        }
        loop {
            if let Some(&step) = self.0.get(&node) {
                return Some(step);
            }
            node = graph.try_get_node(node).ok()?.parent();
        }
    }

    /// The length of the longest, leaving out one node's.
    pub fn longest_without(&self, node: Handle<Node>) -> f32 {
        let others = self.0.iter().filter(|(other, _)| **other != node);
        others.map(|(_, step)| step.norm()).fold(0.0, f32::max)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Dashes {
    pub this_tick: Steps,
    /// These ended where scripts see things now.
    pub last_tick: Steps,
}

impl Dashes {
    pub(super) fn begin_tick(&mut self) {
        self.last_tick = std::mem::take(&mut self.this_tick);
    }
}

impl super::Tick<'_> {
    /// Says that the script has moved its node by `step` through all that lies between, and has not
    /// teleported it. The hero then touches it anywhere on that way.
    pub fn note_step(&mut self, step: Vec2) {
        if dash_looks(step).is_some() {
            self.run.dashes.this_tick.note(self.node, step);
        }
    }
}
