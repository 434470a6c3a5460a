//! What a script can do, for the clear check.

use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;

/// Something that a script does which bears on whether a level can be cleared. Pictures, sounds and
/// the score do not.
#[derive(Clone, Debug)]
pub enum Power {
    /// Touching its body may clear the level.
    Clears,
    /// Touching its body may make that the place where the hero comes back.
    SetsStart,
    /// Touching its body always kills a hero that has one life.
    Kills,
    /// It moves its node along a line, at most this far in world coordinates.
    Slides(Vec2),
    /// It moves or turns its node in any other way.
    Roams,
    /// It switches off or removes its node, or nodes under it.
    Vanishes,
    /// It switches another node on or off.
    Switches(Handle<Node>),
    /// It launches or carries the hero and loose bodies. Walls still stop them.
    Pushes,
    /// Touching its body may put the hero, or a loose body, where this node is.
    Sends(Handle<Node>),
    /// It adds copies of a prefab to the level, anywhere.
    Spawns(ModelResource),
    /// It makes its node the hero of its mode.
    Plays,
    /// It does something for which there is no other word, such as changing gravity.
    Anything,
}
