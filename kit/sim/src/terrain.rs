//! A level's extent and walls, read from its tile maps.

use super::{Bounds, Run, Whole};
use crate::scripts::Walls;
use crate::space::{Vec2, mirror, place_of};
use fyrox::core::TypeUuidProvider;
use fyrox::core::algebra::Matrix3;
use fyrox::core::math::Matrix4Ext;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::dim2::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBodyBuilder;
use fyrox::scene::transform::TransformBuilder;
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType, tilemap::TileMap};
use rules::grid::{Block, Cell, WallGrid};

#[derive(Clone, Debug)]
pub struct Terrain {
    /// Covers the rectangle around all tiles of all tile maps.
    pub walls: WallGrid,
    /// The world position of the grid's lower left corner.
    corner: Vec2,
}

/// Goes by the script's UUID, so that the editor can read terrain after a reload too.
fn is_walls(node: &Node) -> bool {
    node.scripts()
        .any(|script| script.id() == Walls::type_uuid())
}

impl Terrain {
    /// The name of the body that [`Self::install`] makes.
    pub const BODY: &str = "Wall colliders";

    /// Makes the walls solid and bounds the run by the tiles. A mode with tiles does this first.
    pub fn install(&self, graph: &mut Graph, run: &mut Run) {
        self.add_colliders(graph, 0);
        run.state.bounds = self.bounds();
    }

    /// The same for a level that can be fallen out of. What does so lands out of sight.
    pub fn install_over_abyss(&self, graph: &mut Graph, run: &mut Run) {
        const DEPTH: i32 = 3;
        self.add_colliders(graph, DEPTH);
        run.state.bounds = self.bounds();
    }

    pub fn read(graph: &Graph) -> Result<Self, String> {
        Self::read_with_room(graph, &[])
    }

    /// The same, grown to take in some places that may have no tile, such as open sky.
    pub fn read_with_room(graph: &Graph, room: &[Vec2]) -> Result<Self, String> {
        let nodes = || Whole::of(graph).pairs().map(|(_, node)| node);
        let mut maps: Vec<&Node> = nodes()
            .filter(|node| node.is_globally_enabled() && node.cast::<TileMap>().is_some())
            .collect();
        maps.sort_by_key(|node| !is_walls(node));
        let origin = maps.first().map_or(Vec2::zeros(), |node| place_of(node));

        let mut tiles = Vec::new();
        for node in maps {
            let is_solid = is_walls(node);
            let shift = mirror(place_of(node) - origin);
            let whole = shift.map(f32::round);
            let askew = (node.global_transform().basis() - Matrix3::identity()).amax()
                + (shift - whole).amax();
            if is_solid && askew > 1e-3 {
                return Err(format!(
                    "\"{}\" is turned, scaled or off the tile grid; reset its transform",
                    node.name()
                ));
            }
            let Some(data) = node.cast::<TileMap>().and_then(TileMap::tiles) else {
                continue;
            };
            let data = data.data_ref();
            let cells = data
                .as_loaded_ref()
                .into_iter()
                .flat_map(|data| data.iter());
            tiles.extend(cells.map(|(at, _)| {
                (
                    Cell { x: at.x, y: at.y }.step(whole.x as i32, whole.y as i32),
                    is_solid,
                )
            }));
        }

        // Merged with the painted walls, such blocks leave no seams either.
        let blocks = nodes()
            .filter(|node| node.is_globally_enabled() && is_walls(node))
            .filter(|node| node.cast::<TileMap>().is_none());
        tiles.extend(blocks.map(|block| {
            (
                Cell::containing(mirror(place_of(block) - origin).into()),
                true,
            )
        }));

        tiles.extend(
            room.iter()
                .map(|place| (Cell::containing(mirror(place - origin).into()), false)),
        );

        let span = |axis: fn(&Cell) -> i32| {
            let values = tiles.iter().map(|(cell, _)| axis(cell));
            let (low, high) = (values.clone().min()?, values.max()?);
            Some((low, high.abs_diff(low) as usize + 1))
        };
        let ((left, width), (bottom, height)) = span(|cell| cell.x)
            .zip(span(|cell| cell.y))
            .ok_or("it has no tiles; paint a floor and walls")?;
        let mut walls =
            WallGrid::filled(width, height, false).map_err(|error| error.to_string())?;
        for (cell, _) in tiles.iter().filter(|(_, is_solid)| *is_solid) {
            walls.set(
                Cell {
                    x: cell.x - left,
                    y: cell.y - bottom,
                },
                true,
            );
        }
        Ok(Self {
            walls,
            corner: origin + mirror(Vec2::new(left as f32, bottom as f32)),
        })
    }

    /// A world position in the coordinates of [`Self::walls`].
    pub fn to_grid(&self, place: Vec2) -> [f32; 2] {
        mirror(place - self.corner).into()
    }

    pub fn to_world(&self, place: [f32; 2]) -> Vec2 {
        self.corner + mirror(place.into())
    }

    pub fn is_wall_at(&self, place: Vec2) -> bool {
        self.walls.is_wall(Cell::containing(self.to_grid(place)))
    }

    pub fn bounds(&self) -> Bounds {
        let far = self.to_world([self.walls.width() as f32, self.walls.height() as f32]);
        Bounds {
            min: self.corner.inf(&far),
            max: self.corner.sup(&far),
        }
    }

    /// Gives the walls a few large cuboids, because bodies catch on the seams between small ones,
    /// and fences the level in, with the fence's floor `depth` tiles below it.
    fn add_colliders(&self, graph: &mut Graph, depth: i32) {
        let (width, height) = (self.walls.width(), self.walls.height());
        let fence = [
            (-1, -1 - depth, width + 2, 1),
            (-1, height, width + 2, 1),
            (-1, -depth, 1, height + depth),
            (width, -depth, 1, height + depth),
        ]
        .map(|(x, y, width, height)| Block {
            corner: Cell { x, y },
            width,
            height,
        });
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(Self::BODY))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        for block in self.walls.blocks().into_iter().chain(fence) {
            let half = Vec2::new(block.width as f32, block.height as f32) / 2.0;
            let centre = self.to_world([
                block.corner.x as f32 + half.x,
                block.corner.y as f32 + half.y,
            ]);
            let transform = TransformBuilder::new()
                .with_local_position(centre.push(0.0))
                .build();
            let collider = ColliderBuilder::new(BaseBuilder::new().with_local_transform(transform))
                .with_shape(ColliderShape::cuboid(half.x, half.y))
                .build(graph);
            graph.link_nodes(collider, body);
        }
    }
}
