//! What is wrong with a scene that can be seen without playing it. The editor's panel and
//! `keepsake check` both show these.

mod enemies;
mod fields;
mod kits;
mod links;
mod parts;
mod places;
mod rooms;
mod words;

pub use rooms::of_style;

use crate::kit::Kit;
use crate::reflect::Content;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use game::space::{Vec2, place_of};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    MissingPart,
    SparePart,
    BadTerrain,
    InsideWall,
    HazardOnCheckpoint,
    GapInOuterWall,
    MissingCollider,
    MissingLink,
    MissingResource,
    OutOfRange,
    BadRoom,
    MissingRoom,
    NoAttack,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub kind: Kind,
    /// The node to change. For something that is missing, that is the root.
    pub node: Handle<Node>,
    pub place: Option<Vec2>,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Warning {
    fn on(node: &Node, kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            node: node.handle(),
            place: Some(place_of(node)),
            message: message.into(),
        }
    }

    fn at(self, place: Option<Vec2>) -> Self {
        Self { place, ..self }
    }
}

/// The graph's global positions must be up to date.
pub fn find(content: Content, resources: &ResourceManager) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if let Some(kit) = Kit::of(content) {
        warnings.extend(parts::counts(content, kit));
        warnings.extend(places::find(content, kit));
        warnings.extend(links::gates(content));
    }
    for node in content.nodes() {
        warnings.extend(parts::collider(content.graph, node));
        warnings.extend(links::broken(content.graph, node));
        warnings.extend(fields::out_of_range(node));
        warnings.extend(fields::missing_resources(node, resources));
        warnings.extend(kits::find(node));
        warnings.extend(words::find(node));
        warnings.extend(enemies::find(content.graph, node));
    }
    warnings
}
