//! A floorplan as tile maps and colliders. `docs/art.md` shows the sheets' layout.

use super::{DungeonLevel, height};
use crate::scripts::prelude::*;
use crate::space::{mirror, tile_of};
use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::dim2::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBodyBuilder;
use fyrox::scene::tilemap::{TileMapBuilder, Tiles, tileset::TileSetResource};
use fyrox::scene::{base::BaseBuilder, rigidbody::RigidBodyType, transform::TransformBuilder};
use rules::autotile::{Neighbours, floor_picture, scatter};
use rules::dungeon::{Floorplan, Height, Side, Tile};
use rules::grid::{Block, Cell};

/// The first picture of each kind in the floor sheet.
const LEDGE_TOPS: [u8; 2] = [8, 12];
const LEDGE_FRONT: u8 = 16;
const CLIFF: u8 = 18;
const DEEP_PIT: u8 = 20;
const RIMS: u8 = 24;

fn variant(first: u8, count: usize, cell: Cell) -> u8 {
    first + scatter(cell, count) as u8
}

fn at(place: Vector3<f32>) -> BaseBuilder {
    BaseBuilder::new()
        .with_local_transform(TransformBuilder::new().with_local_position(place).build())
}

fn highest(plan: &Floorplan) -> u8 {
    let floors = plan
        .tiles
        .iter()
        .filter_map(|(cell, _)| plan.floor_at(cell));
    floors.max().unwrap_or_default().0
}

pub(super) fn lay_tiles(
    graph: &mut Graph,
    room: Handle<Node>,
    plan: &Floorplan,
    level: &DungeonLevel,
) -> GameResult {
    let (Some(walls), Some(floors)) = (&*level.wall_tiles, &*level.floor_tiles) else {
        return Err(GameError::str(
            "its Wall Tiles or Floor Tiles are not assigned",
        ));
    };
    let mut layer =
        |set: &TileSetResource, up: Height, depth: f32, picture: &dyn Fn(Cell) -> Option<u8>| {
            let mut tiles = Tiles::default();
            for (cell, _) in plan.tiles.iter() {
                if let Some(picture) = picture(cell) {
                    tiles.insert(Vector2::new(cell.x, cell.y), tile_of(picture));
                }
            }
            if !tiles.is_empty() {
                let map = TileMapBuilder::new(
                    at(Vector3::new(0.0, up.tiles(), depth)).with_name("Tiles"),
                )
                .with_tile_set(set.clone())
                .with_tiles(&tiles)
                .build(graph);
                graph.link_nodes(map, room);
            }
        };
    let is = |cell, tile| plan.tiles.get(cell).unwrap_or(Tile::Wall) == tile;
    let is_below =
        |cell, floor| is(cell, Tile::Pit) || plan.floor_at(cell).is_some_and(|there| there < floor);

    layer(floors, Height(0), height::PIT_DEPTH, &|cell| {
        is(cell, Tile::Pit).then(|| match is(cell.step(0, 1), Tile::Pit) {
            true => variant(DEEP_PIT, 4, cell),
            false => variant(CLIFF, 2, cell),
        })
    });
    for floor in (0..=highest(plan)).map(Height) {
        let depth = height::depth_of_floor(floor.tiles());
        if let Some(below) = floor.0.checked_sub(1) {
            layer(floors, Height(below), depth + 0.002, &|cell| {
                (plan.floor_at(cell) >= Some(floor) && is_below(cell.step(0, -1), floor))
                    .then(|| variant(LEDGE_FRONT, 2, cell))
            });
        }
        layer(floors, floor, depth, &|cell| match floor.0 {
            // The edges of a wall's picture may be see-through.
            0 => (is(cell, Tile::Floor(floor)) || is(cell, Tile::Wall))
                .then(|| floor_picture(cell, is(cell.step(0, 1), Tile::Wall))),
            ledges => is(cell, Tile::Floor(floor))
                .then(|| variant(LEDGE_TOPS[usize::from(ledges - 1) % 2], 4, cell)),
        });
        for (rim, side) in (RIMS..).zip(Side::ALL) {
            let (dx, dy) = side.step();
            layer(
                floors,
                floor,
                depth - 0.002 - 0.002 * f32::from(rim % 2),
                &|cell| {
                    (is(cell, Tile::Floor(floor)) && is_below(cell.step(dx, dy), floor))
                        .then_some(rim)
                },
            );
        }
    }
    layer(walls, Height(0), height::WALL_DEPTH, &|cell| {
        is(cell, Tile::Wall)
            .then(|| Neighbours::of(cell, |cell| is(cell, Tile::Wall)).picture_at(cell))
    });
    Ok(())
}

/// A few large cuboids, because bodies catch on the seams between small ones. Walls are in every
/// collision group, and a ledge in those of the heights below its top.
pub(super) fn add_colliders(graph: &mut Graph, room: Handle<Node>, plan: &Floorplan) {
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Walls and ledges"))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph.link_nodes(body, room);
    let mut add = |blocks: Vec<Block>, groups: BitMask| {
        for block in blocks {
            let half = Vec2::new(block.width as f32, block.height as f32) / 2.0;
            let centre = mirror(Vec2::new(block.corner.x as f32, block.corner.y as f32) + half);
            let collider = ColliderBuilder::new(at(centre.push(0.0)))
                .with_shape(ColliderShape::cuboid(half.x, half.y))
                .with_collision_groups(InteractionGroups::new(groups, BitMask::all()))
                .build(graph);
            graph.link_nodes(collider, body);
        }
    };
    let mut walls = plan.tiles.map(|tile| tile == Tile::Wall).blocks();
    walls.extend(plan.doorways.iter().map(|doorway| {
        let (dx, dy) = doorway.side.step();
        Block {
            corner: doorway.cell.step(dx, dy),
            width: 1,
            height: 1,
        }
    }));
    add(walls, BitMask::all());
    for floor in (1..=highest(plan)).map(Height) {
        let ledges = plan.tiles.map(|tile| tile == Tile::Floor(floor));
        add(ledges.blocks(), height::groups_below(floor.tiles()));
    }
}
