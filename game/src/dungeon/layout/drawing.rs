//! Reading a room's nodes. Scripts are read by UUID and field name, so that the editor can do it
//! after a reload too.

use super::{RoomCard, RoomMarker};
use crate::dungeon::masonry;
use crate::scripts::{Hazard, Patrol, Walls, prelude::*};
use crate::sim::Area;
use crate::space::{mirror, place_of, tile_of};
use fyrox::core::math::Matrix4Ext;
use fyrox::core::{Uuid, algebra::Matrix3, reflect::GetField};
use fyrox::scene::dim2::collider::Collider;
use fyrox::scene::tilemap::{TileMap, tileset::TileSetResource};
use fyrox::script::Script;
use rules::dungeon::layout::{Layout, Mark, Purpose};
use rules::dungeon::{Depth, Tile};
use rules::grid::{Cell, Grid};
use serde::{Deserialize, Serialize};

/// A prop takes a cell if it reaches this near to its middle along both axes, in tiles.
const CELL_CORE: f32 = 0.45;
/// How often a patrol's way is looked at. No room is so long that a tile could be missed.
const PATROL_STEPS: u8 = 64;

/// A room as its prefab has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Drawing {
    pub layout: Layout,
    #[serde(skip)]
    pub style: Option<ModelResource>,
    /// One for each of the layout's markers.
    pub markers: Vec<Handle<Node>>,
    /// The picture that the designer gave each wall and floor.
    pub(in crate::dungeon) painted: Grid<Option<u8>>,
    /// Where the prefab has the room's lower left corner.
    pub(in crate::dungeon) corner: Vec2,
}

fn script(node: &Node, id: Uuid) -> Option<&Script> {
    node.scripts().find(|script| script.id() == id)
}

fn field<V: Clone + 'static>(script: &Script, name: &str) -> Option<V> {
    let mut found = None;
    script.get_field::<V>(name, &mut |value| found = value.cloned());
    found
}

/// One of a style's tile sets.
fn tiles_of(style: &ModelResource, name: &str) -> Option<TileSetResource> {
    let data = style.data_ref();
    let graph = &data.as_loaded_ref()?.get_scene().graph;
    let id = crate::dungeon::DungeonStyle::type_uuid();
    field(script(&graph[graph.get_root()], id)?, name)?
}

/// Every tile with its place in the world, and its picture if that is on the sheet's first page.
fn tiles_in(node: &Node) -> Result<Vec<(Vec2, Option<u8>)>, String> {
    if (node.global_transform().basis() - Matrix3::identity()).amax() > 1e-3 {
        return Err(format!(
            "\"{}\" is turned or scaled; reset its transform",
            node.name()
        ));
    }
    let Some(data) = node.cast::<TileMap>().and_then(TileMap::tiles) else {
        return Ok(Vec::new());
    };
    let data = data.data_ref();
    let tiles = data
        .as_loaded_ref()
        .into_iter()
        .flat_map(|data| data.iter());
    let tiles = tiles.map(|(at, tile)| {
        let middle = mirror(Cell { x: at.x, y: at.y }.centre().into());
        let picture = (0..64).find(|&picture| tile_of(picture) == tile);
        (place_of(node) + middle, picture)
    });
    Ok(tiles.collect())
}

impl Drawing {
    /// Whether a scene with this root is a room.
    pub fn is_room(root: &Node) -> bool {
        script(root, RoomCard::type_uuid()).is_some()
    }

    /// The kinds of room that are ticked on a room's root.
    pub fn purposes_of(root: &Node) -> Vec<Purpose> {
        let card = script(root, RoomCard::type_uuid());
        let is_ticked = |name| card.and_then(|card| field(card, name)) == Some(true);
        let purposes = Purpose::ALL.into_iter().filter(|(_, name)| is_ticked(name));
        purposes.map(|(purpose, _)| purpose).collect()
    }

    /// Fails only if there is no telling what the room is. Ask the layout for its flaws.
    pub fn read(graph: &Graph, root: Handle<Node>) -> Result<Self, String> {
        let card = (graph.try_get_node(root).ok())
            .and_then(|root| script(root, RoomCard::type_uuid()))
            .ok_or("it is not a room: its root node has no Dungeon Room Card script")?;
        let style: Option<ModelResource> = field(card, "style").flatten();
        let floor_tiles = (style.as_ref())
            .and_then(|style| tiles_of(style, "floor_tiles"))
            .ok_or("its Style must be a prefab with the Dungeon Style script and Floor Tiles")?;
        let nodes: Vec<_> = (graph.traverse_iter(root))
            .filter(|(_, node)| node.is_globally_enabled())
            .collect();

        let (mut walls, mut floors) = (Vec::new(), Vec::new());
        for (_, node) in &nodes {
            match node.cast::<TileMap>() {
                Some(_) if script(node, Walls::type_uuid()).is_some() => {
                    walls.extend(tiles_in(node)?);
                }
                Some(map) if map.tile_set() == Some(&floor_tiles) => floors.extend(tiles_in(node)?),
                _ => {}
            }
        }
        if floors.is_empty() {
            return Err("it has no floor; paint a tile map with its style's Floor Tiles".into());
        }
        let mut drawing = Self::of_tiles(&walls, &floors)?;
        drawing.style = style;

        let is_ticked = |name| field(card, name) == Some(true);
        let layout = &mut drawing.layout;
        layout.purposes = Self::purposes_of(&graph[root]);
        let depths = Depth::ALL.into_iter().zip(["early", "middle", "late"]);
        layout.depths = (depths.filter(|(_, name)| is_ticked(name)))
            .map(|(depth, _)| depth)
            .collect();
        for &(handle, node) in &nodes {
            drawing.add_marker(handle, node)?;
            drawing.add_collider(graph, node);
        }
        Ok(drawing)
    }

    /// The walls give the room its size. Where there is no tile, there is a pit.
    fn of_tiles(
        walls: &[(Vec2, Option<u8>)],
        floors: &[(Vec2, Option<u8>)],
    ) -> Result<Self, String> {
        let places = || walls.iter().map(|&(place, _)| mirror(place));
        let (low, high) = (places().reduce(|a, b| a.inf(&b)))
            .zip(places().reduce(|a, b| a.sup(&b)))
            .ok_or("it has no walls; paint them on a tile map with the Walls script")?;
        let size = (high - low).map(|tiles| tiles.round() as usize + 1);
        let tiles = Grid::filled(size.x, size.y, Tile::Pit).map_err(|error| error.to_string())?;
        let mut drawing = Self {
            painted: tiles.map(|_| None),
            layout: Layout {
                tiles,
                ..Layout::default()
            },
            corner: mirror(low.add_scalar(-0.5)),
            ..Self::default()
        };
        let floors =
            (floors.iter()).map(|&(at, picture)| (at, picture, masonry::ground_of(picture)));
        let walls = walls.iter().map(|&(at, picture)| (at, picture, Tile::Wall));
        for (place, picture, tile) in floors.chain(walls) {
            let cell = drawing.cell_at(place);
            drawing.layout.tiles.set(cell, tile);
            drawing.painted.set(cell, picture);
        }
        Ok(drawing)
    }

    fn add_marker(&mut self, handle: Handle<Node>, node: &Node) -> Result<(), String> {
        let Some(marker) = script(node, RoomMarker::type_uuid()) else {
            return Ok(());
        };
        let kind: String = field(marker, "kind").unwrap_or_default();
        let mut marks = Mark::ALL.into_iter();
        let (mark, _) = (marks.find(|(_, name)| name.eq_ignore_ascii_case(kind.trim())))
            .ok_or_else(|| {
                format!(
                    "the marker \"{}\" has the Kind \"{kind}\"; make it one of {}",
                    node.name(),
                    Mark::ALL.map(|(_, name)| name).join(", ")
                )
            })?;
        (self.layout.markers).push((mark, self.cell_at(place_of(node))));
        self.markers.push(handle);
        Ok(())
    }

    fn add_collider(&mut self, graph: &Graph, node: &Node) {
        let (Some(collider), Some(area), Ok(body)) = (
            node.cast::<Collider>(),
            Area::of(node),
            graph.try_get_node(node.parent()),
        ) else {
            return;
        };
        let travel = script(body, Patrol::type_uuid()).and_then(|patrol| field(patrol, "travel"));
        let steps = if travel.is_some() { PATROL_STEPS } else { 0 };
        let stride = mirror(travel.unwrap_or_default()) / f32::from(PATROL_STEPS);
        let is_taken = |&cell: &Cell| {
            let core = Area::square(self.place_of(cell), CELL_CORE);
            (0..=steps).any(|step| area.would_touch(area.centre + stride * f32::from(step), &core))
        };
        let cells = self.layout.tiles.iter().map(|(cell, _)| cell);
        let cells: Vec<_> = cells.filter(is_taken).collect();
        if !collider.is_sensor() {
            self.layout.solids.extend(cells);
        } else if script(body, Hazard::type_uuid()).is_some() {
            self.layout.traps.extend(cells);
        }
    }

    /// The middle of one of the layout's cells, in the prefab.
    pub fn place_of(&self, cell: Cell) -> Vec2 {
        self.corner + mirror(cell.centre().into())
    }

    pub fn cell_at(&self, place: Vec2) -> Cell {
        Cell::containing(mirror(place - self.corner).into())
    }
}
