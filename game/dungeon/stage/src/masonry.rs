//! A floorplan as tile maps and colliders. `docs/designers/art.md` shows the sheets' layout.

use crate::height;
use crate::style::DungeonStyle;
use dungeon_rules::look::{CLIFF, DEEP_PIT, LEDGE_FRONT, LEDGE_TOPS, RIMS, SHADED_FLOOR, variant};
use dungeon_rules::{Floorplan, Height, Side, Tile, look};
use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::dim2::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBodyBuilder;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::tilemap::tileset::TileSetResource;
use fyrox::scene::tilemap::{TileMapBuilder, Tiles};
use fyrox::scene::transform::TransformBuilder;
use rules::autotile::{Neighbours, floor_picture};
use rules::grid::{Block, Cell, Grid};
use sim::scripts::prelude::*;
use sim::space::{mirror, tile_of};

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

/// Adds a tile map, drawn as high as a floor.
pub(crate) fn add_layer(
    graph: &mut Graph,
    room: Handle<Node>,
    set: &Option<TileSetResource>,
    (up, depth): (Height, f32),
    pictures: &[(Cell, u8)],
) -> Handle<Node> {
    let Some(set) = set else {
        return Handle::NONE;
    };
    let mut tiles = Tiles::default();
    for &(cell, picture) in pictures {
        tiles.insert(Vector2::new(cell.x, cell.y), tile_of(picture));
    }
    let map = TileMapBuilder::new(at(Vector3::new(0.0, up.tiles(), depth)).with_name("Tiles"))
        .with_tile_set(set.clone())
        .with_tiles(&tiles)
        .build(graph);
    graph.link_nodes(map, room);
    map.to_base()
}

/// A wall or a floor keeps the picture that was `painted` on it, where that still fits.
pub(crate) fn lay_tiles(
    graph: &mut Graph,
    room: Handle<Node>,
    plan: &Floorplan,
    painted: &Grid<Option<u8>>,
    style: &DungeonStyle,
) {
    let faces = match *style.back_wall_tiles {
        Some(_) => look::back_walls(&plan.tiles),
        None => Vec::new(),
    };
    let flat = |depth| (Height(0), depth);
    add_layer(
        graph,
        room,
        &style.back_wall_tiles,
        flat(height::BACK_WALL_DEPTH),
        &faces,
    );
    let doorways = plan.doorways.iter();
    let doorways: Vec<_> = doorways
        .map(|one| (one.cell, look::shade_of_doorway(one.side)))
        .collect();
    add_layer(
        graph,
        room,
        &style.dark_tiles,
        flat(height::DOORWAY_DEPTH),
        &doorways,
    );

    // A back wall stands a tile above the room, and the side walls rise with it.
    let rows = plan.tiles.height() + i32::from(!faces.is_empty());
    let cells = || (0..rows).flat_map(|y| (0..plan.tiles.width()).map(move |x| Cell { x, y }));
    let mut layer = |set, up: Height, depth: f32, picture: &dyn Fn(Cell) -> Option<u8>| {
        let pictures: Vec<_> = cells()
            .filter_map(|cell| Some((cell, picture(cell)?)))
            .collect();
        if !pictures.is_empty() {
            add_layer(graph, room, set, (up, depth), &pictures);
        }
    };
    let (walls, floors) = (&*style.wall_tiles, &*style.floor_tiles);
    let painted = |cell| painted.get(cell).flatten();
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
                (plan.floor_at(cell) >= Some(floor)
                    && plan.floor_at(cell.step(0, -1)) < Some(floor))
                .then(|| variant(LEDGE_FRONT, 2, cell))
            });
        }
        layer(floors, floor, depth, &|cell| match floor.0 {
            // The edges of a wall's picture may be see-through.
            0 => (is(cell, Tile::Floor(floor)) || is(cell, Tile::Wall)).then(|| {
                let behind = cell.step(0, 1);
                let is_shaded = is(behind, Tile::Wall) || plan.floor_at(behind) > Some(floor);
                let own = painted(cell).filter(|&picture| picture < SHADED_FLOOR && !is_shaded);
                own.unwrap_or_else(|| floor_picture(cell, is_shaded))
            }),
            ledges => is(cell, Tile::Floor(floor)).then(|| {
                painted(cell)
                    .unwrap_or_else(|| variant(LEDGE_TOPS[usize::from(ledges - 1) % 2], 4, cell))
            }),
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
    let is_tall = |cell| !faces.is_empty() && look::is_tall(&plan.tiles, cell);
    // Over a doorway there is only the top of a face, which joins its neighbours like any top.
    let is_foot = |cell: Cell| is_tall(cell) && cell.y < plan.tiles.height();
    layer(walls, Height(0), height::WALL_DEPTH, &|cell| {
        (is(cell, Tile::Wall) && !is_tall(cell) && !is_foot(cell.step(0, -1))).then(|| {
            let neighbours = Neighbours::of(cell, |cell| is(cell, Tile::Wall) && !is_foot(cell));
            let own = painted(cell).filter(|picture| neighbours.pictures().contains(picture));
            own.unwrap_or_else(|| neighbours.picture_at(cell))
        })
    });
}

/// A few large cuboids, because bodies catch on the seams between small ones. Walls are in every
/// collision group, and a ledge in those of the heights below its top.
pub(crate) fn add_colliders(graph: &mut Graph, room: Handle<Node>, plan: &Floorplan) {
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
