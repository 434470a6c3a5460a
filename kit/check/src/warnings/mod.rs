//! What is wrong with a scene that can be seen without playing it. The editor's panel and
//! `keepsake check` both show these.

mod fields;
mod links;
mod parts;
mod paths;
mod places;
mod warning;

pub use warning::{Survey, Surveys, Warning, WarningKind, Watchful};

use crate::content::Content;
use crate::palette::Palette;
use fyrox::asset::manager::ResourceManager;
use fyrox::scene::{graph::Graph, node::Node};

pub(crate) fn of_level(
    content: Content,
    palette: &Palette,
    own: Option<&dyn Watchful>,
) -> Vec<Warning> {
    let mut warnings = parts::counts(content, palette);
    warnings.extend(places::find(content, palette.ground));
    warnings.extend(own.into_iter().flat_map(|it| it.of_level(content, palette)));
    warnings.extend(links::triggers(content));
    warnings.extend(links::pairs(content));
    warnings
}

pub(crate) fn of_node(graph: &Graph, node: &Node, resources: &ResourceManager) -> Vec<Warning> {
    let mut warnings = Vec::from_iter(parts::collider(graph, node));
    warnings.extend(links::broken(graph, node));
    warnings.extend(fields::out_of_range(node));
    warnings.extend(fields::missing_resources(node, resources));
    warnings
}
