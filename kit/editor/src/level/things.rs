//! A level as a designer sees it: things with pictures, not nodes.

use check::content::{Content, has};
use fyrox::core::algebra::Point3;
use fyrox::core::math::Rect;
use fyrox::core::pool::Handle;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node};
use sim::Bounds;
use sim::declared::{Role, has_role};
use sim::scripts::{Parallax, Sprite};
use sim::space::{Vec2, half_view, place_of};

/// In tiles. A larger picture only frames the floor that a marker needs.
const LARGEST_MARKER: f32 = 4.0;

/// A part of a sprite sheet, and where it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub texture: TextureResource,
    pub uv: Rect<f32>,
    pub bounds: Bounds,
}

impl Picture {
    #[must_use]
    pub fn moved(self, by: Vec2) -> Self {
        let bounds = spanning(self.bounds.min + by, self.bounds.max + by);
        Self { bounds, ..self }
    }
}

pub fn around(centre: Vec2, half: Vec2) -> Bounds {
    Bounds {
        min: centre - half,
        max: centre + half,
    }
}

pub fn spanning(a: Vec2, b: Vec2) -> Bounds {
    Bounds {
        min: a.inf(&b),
        max: a.sup(&b),
    }
}

pub(crate) fn contains(bounds: Bounds, place: Vec2) -> bool {
    bounds.min <= place && place <= bounds.max
}

pub(crate) fn union(all: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    all.reduce(|a, b| spanning(a.min.inf(&b.min), a.max.sup(&b.max)))
}

fn picture_bounds(node: &Node) -> Option<Bounds> {
    node.cast::<Rectangle>()
        .filter(|_| node.global_visibility())?;
    let corner = |(x, y)| {
        node.global_transform()
            .transform_point(&Point3::new(x, y, 0.0))
            .coords
            .xy()
    };
    let corners = [(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (0.5, -0.5)].map(corner);
    union(corners.into_iter().map(|corner| spanning(corner, corner)))
}

pub(crate) fn pictures(graph: &Graph, root: Handle<Node>) -> Vec<Picture> {
    let picture = |node: &Node| {
        let rectangle = node.cast::<Rectangle>()?;
        let texture = rectangle
            .material()
            .data_ref()
            .as_loaded_ref()?
            .texture("diffuseTexture")?;
        Some(Picture {
            texture,
            uv: rectangle.uv_rect(),
            bounds: picture_bounds(node)?,
        })
    };
    Content { graph, root }
        .nodes()
        .filter_map(picture)
        .collect()
}

/// Around all of a node's pictures, or else around its place.
pub(crate) fn outline(graph: &Graph, node: &Node) -> Bounds {
    let nodes = Content {
        graph,
        root: node.handle(),
    }
    .nodes();
    union(nodes.filter_map(picture_bounds)).unwrap_or(around(place_of(node), Vec2::repeat(0.5)))
}

/// The outermost instance that a picture is part of, or else the body that it hangs on.
fn owner<'a>(content: Content<'a>, picture: &'a Node) -> &'a Node {
    let upwards = std::iter::successors(Some(picture), |node| {
        (node.handle() != content.root).then(|| &content.graph[node.parent()])
    });
    let mut upwards = upwards.filter(|node| node.handle() != content.root);
    let instance = upwards
        .clone()
        .filter(|node| node.is_resource_instance_root())
        .last();
    let is_body = |node: &&Node| {
        node.scripts().next().is_some() && !has::<Sprite>(node) && !has::<Parallax>(node)
    };
    instance.or(upwards.find(is_body)).unwrap_or(picture)
}

/// Each picture's thing, with the picture's bounds. Backdrops would catch every click, so they are left out.
pub(crate) fn all(content: Content<'_>) -> impl Iterator<Item = (&Node, Bounds)> {
    content.nodes().filter_map(move |node| {
        let (bounds, thing) = (picture_bounds(node)?, owner(content, node));
        let size = bounds.max - bounds.min;
        let is_backdrop = thing.is_camera() || size.x >= half_view().x && size.y > 1.0;
        let is_yard = has_role(thing, |role| role == Role::Marker) && size.min() > LARGEST_MARKER;
        (!is_backdrop && !is_yard).then_some((thing, bounds))
    })
}

/// The smallest one, so that a coin in front of a door can be picked.
pub(crate) fn at(content: Content<'_>, place: Vec2) -> Option<&Node> {
    let under = all(content).filter(|&(_, bounds)| contains(bounds, place));
    let rank = |(thing, bounds): &(&Node, Bounds)| {
        (bounds.max - bounds.min).product() + (place_of(thing) - place).norm() / 100.0
    };
    under
        .min_by(|a, b| rank(a).total_cmp(&rank(b)))
        .map(|(thing, _)| thing)
}
