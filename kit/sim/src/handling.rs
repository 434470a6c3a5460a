//! What a run remembers of the bodies that scripts have moved.

use crate::Area;
use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

/// The hero, or anything that falls, as it was when the tick began.
#[derive(Clone, Debug)]
pub struct Body {
    pub node: Handle<Node>,
    pub place: Vec2,
    /// In tiles per second. It is zero for a hero that the physics does not move.
    pub velocity: Vec2,
    /// Its first collider.
    pub area: Area,
    pub is_hero: bool,
    /// Whether it was teleported here on the tick before.
    pub has_arrived: bool,
}

/// What scripts did to one body on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handling {
    /// The velocity that it was launched with.
    pub launch: Option<Vec2>,
    pub is_teleported: bool,
    /// For each axis, the sum of the speeds at which it was carried, and how many there were.
    pub(crate) carried: [(f32, f32); 2],
}

impl Handling {
    /// The speed at which it was carried along X and along Y, if it was.
    pub fn drift(&self) -> [Option<f32>; 2] {
        (self.carried).map(|(sum, count)| (count > 0.0).then(|| sum / count))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// They are looked for at most once a tick.
    pub(crate) found: Option<Vec<Body>>,
    pub(crate) this_tick: Vec<(Handle<Node>, Handling)>,
    pub(crate) last_tick: Vec<(Handle<Node>, Handling)>,
    pub(crate) hero_is_back: bool,
    pub(crate) hero_is_teleported: bool,
}

impl Bodies {
    pub(crate) fn handling_mut(&mut self, body: Handle<Node>) -> &mut Handling {
        let known = self.this_tick.iter().position(|(node, _)| *node == body);
        let at = known.unwrap_or_else(|| {
            self.this_tick.push((body, Handling::default()));
            self.this_tick.len() - 1
        });
        &mut self.this_tick[at].1
    }

    pub(crate) fn last_handling(&self, body: Handle<Node>) -> Handling {
        let known = self.last_tick.iter().find(|(node, _)| *node == body);
        known.map_or_else(Handling::default, |&(_, handling)| handling)
    }

    pub(crate) fn begin_tick(&mut self) {
        (self.found, self.hero_is_teleported) = (None, false);
    }
}
