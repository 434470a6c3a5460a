use crate::content::Content;
use crate::palette::Palette;
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use serde::Serialize;
use sim::assets::Assets;
use sim::space::{Vec2, place_of};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    MissingPart,
    SparePart,
    BadTerrain,
    InsideWall,
    PathIntoWall,
    HazardOnCheckpoint,
    GapInOuterWall,
    MissingCollider,
    MissingLink,
    MissingResource,
    OutOfRange,
    /// One mode's, by its word in JSON.
    #[serde(untagged)]
    Own(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub kind: WarningKind,
    /// The node to change. For something that is missing, that is the root.
    pub node: Handle<Node>,
    pub place: Option<Vec2>,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Warning {
    pub fn on(node: &Node, kind: WarningKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            node: node.handle(),
            place: Some(place_of(node)),
            message: message.into(),
        }
    }

    pub fn at(self, place: Option<Vec2>) -> Self {
        Self { place, ..self }
    }
}

/// A mode's own warnings. They run in the editor, so they must not cast to a script's type.
pub trait Watchful: Sync {
    /// Of a scene that has one of the mode's palettes.
    fn of_level(&self, _content: Content, _palette: &Palette) -> Vec<Warning> {
        Vec::new()
    }

    /// Of each node of any scene, prefabs and other modes' levels too.
    fn of_node(&self, _graph: &Graph, _node: &Node) -> Vec<Warning> {
        Vec::new()
    }

    fn survey(&self) -> Option<Box<dyn Survey>> {
        None
    }
}

/// Finds what shows only when a scene is seen beside other files. It is kept from one scene to the
/// next, so that it need not read them again.
pub trait Survey {
    fn of_file(&mut self, content: Content, file: &Path, assets: &Assets) -> Vec<Warning>;
}

/// Every mode's.
pub struct Surveys(pub(crate) Vec<Box<dyn Survey>>);

impl Surveys {
    pub fn of_file(&mut self, content: Content, file: &Path, assets: &Assets) -> Vec<Warning> {
        let surveys = self.0.iter_mut();
        surveys
            .flat_map(|it| it.of_file(content, file, assets))
            .collect()
    }
}
