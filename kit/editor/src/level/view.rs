//! From the screen to the level and its tile grid, and back.

use crate::tab;
use check::content::Content;
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap, TileMapData};
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::Editor;
use rules::grid::Cell;
use sim::scripts::Walls;
use sim::space::{Vec2, mirror, place_of};

/// What the scene's frame shows. Pixels count from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    corner: Vec2,
    tiles_per_pixel: Vec2,
}

impl View {
    /// `None` unless a scene is seen in 2D.
    pub fn of(editor: &Editor) -> Option<Self> {
        let camera = &tab::content(editor)?.graph[tab::scene(editor)?.camera_controller.camera];
        let size = editor
            .scene_viewer
            .frame_bounds(editor.engine.user_interfaces.first())
            .size;
        let [corner, far] =
            [Vec2::zeros(), size].map(|pixel| camera.make_ray(pixel, size).origin.xy());
        let tiles_per_pixel = (far - corner).component_div(&size);
        let is_usable = camera.projection().is_orthographic()
            && tiles_per_pixel.iter().all(|scale| scale.is_normal());
        is_usable.then_some(Self {
            corner,
            tiles_per_pixel,
        })
    }

    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        self.corner + pixel.component_mul(&self.tiles_per_pixel)
    }

    pub fn to_pixel(self, place: Vec2) -> Vec2 {
        (place - self.corner).component_div(&self.tiles_per_pixel)
    }

    pub fn pixel_size(self) -> f32 {
        self.tiles_per_pixel.y.abs()
    }
}

/// The cells of a tile map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileGrid {
    origin: Vec2,
}

/// A level's solid tile map.
pub(crate) fn walls(content: Content<'_>) -> Option<&Node> {
    content
        .with::<Walls>()
        .find(|node| node.cast::<TileMap>().is_some())
}

/// With no walls, cells are centred on whole numbers.
impl Default for TileGrid {
    fn default() -> Self {
        Self {
            origin: Vec2::new(0.5, -0.5),
        }
    }
}

impl TileGrid {
    pub fn of_map(map: &Node) -> Self {
        Self {
            origin: place_of(map),
        }
    }

    pub fn of(content: Content) -> Self {
        walls(content).map(Self::of_map).unwrap_or_default()
    }

    /// The lower left corner of its first cell.
    pub fn origin(self) -> Vec2 {
        self.origin
    }

    pub fn cell_at(self, place: Vec2) -> Cell {
        Cell::containing(mirror(place - self.origin).into())
    }

    pub fn centre(self, cell: Cell) -> Vec2 {
        self.origin + mirror(cell.centre().into())
    }

    pub fn snap(self, place: Vec2) -> Vec2 {
        self.centre(self.cell_at(place))
    }
}

/// A cell as a tile map takes it.
pub fn position(cell: Cell) -> Vector2<i32> {
    Vector2::new(cell.x, cell.y)
}

pub(crate) fn with_tiles<T>(
    graph: &Graph,
    map: Handle<Node>,
    work: impl FnOnce(&mut TileMapData) -> T,
) -> Option<T> {
    let mut tiles = graph
        .try_get_of_type::<TileMap>(map)
        .ok()?
        .tiles()?
        .data_ref();
    let tiles = tiles.as_loaded_mut()?;
    // The engine's iterator stops at the first chunk that has been emptied.
    tiles.shrink_to_fit();
    let outcome = work(tiles);
    tiles.shrink_to_fit();
    Some(outcome)
}

pub(crate) fn tile_under(map: &Node, place: Vec2) -> Option<TileDefinitionHandle> {
    (map.cast::<TileMap>()?).tile_handle(position(TileGrid::of_map(map).cell_at(place)))
}
