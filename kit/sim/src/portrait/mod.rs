//! A level as a picture, drawn with no graphics card.

use fyrox::core::pool::Handle;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{graph::Graph, node::Node};

/// The picture for the card of a level that has none of its own.
pub fn card(_graph: &Graph, _root: Handle<Node>) -> Option<TextureResource> {
    None
}
