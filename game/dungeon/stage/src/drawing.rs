//! Reading a room's nodes. The editor does it too, so scripts are asked or copied, and never cast.

use crate::card::{RoomCard, RoomMarker};
use crate::style::DungeonStyle;
use dungeon_rules::layout::{Layout, Mark, Purpose};
use dungeon_rules::{Tile, look};
use fyrox::core::algebra::Matrix3;
use fyrox::core::math::Matrix4Ext;
use fyrox::scene::dim2::collider::Collider;
use fyrox::scene::tilemap::TileMap;
use rules::grid::{Cell, Grid};
use serde::{Deserialize, Serialize};
use sim::Area;
use sim::declared::{copy_of, copy_of_prefab, harm_of, of_node};
use sim::scripts::Walls;
use sim::scripts::prelude::*;
use sim::space::{mirror, place_of, tile_of};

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
    pub(crate) painted: Grid<Option<u8>>,
    /// Where the prefab has the room's lower left corner.
    pub(crate) corner: Vec2,
}

fn has<T: TypeUuidProvider>(node: &Node) -> bool {
    node.scripts().any(|script| script.id() == T::type_uuid())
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
        has::<RoomCard>(root)
    }

    /// The kinds of room that are ticked on a room's root.
    pub fn purposes_of(root: &Node) -> Vec<Purpose> {
        copy_of::<RoomCard>(root).map_or_else(Vec::new, |card| card.purposes())
    }

    /// Fails only if there is no telling what the room is. Ask the layout for its flaws.
    pub fn read(graph: &Graph, root: Handle<Node>) -> Result<Self, String> {
        let card = (graph.try_get_node(root).ok())
            .and_then(copy_of::<RoomCard>)
            .ok_or("it is not a room: its root node has no Dungeon Room Card script")?;
        let style = card.style.clone_inner();
        let floor_tiles = (style.as_ref())
            .and_then(|style| copy_of_prefab::<DungeonStyle>(style)?.floor_tiles.take())
            .ok_or("its Style must be a prefab with the Dungeon Style script and Floor Tiles")?;
        let nodes: Vec<_> = (graph.traverse_iter(root))
            .filter(|(_, node)| node.is_globally_enabled())
            .collect();

        let (mut walls, mut floors) = (Vec::new(), Vec::new());
        for (_, node) in &nodes {
            match node.cast::<TileMap>() {
                Some(_) if has::<Walls>(node) => {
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

        (drawing.layout.purposes, drawing.layout.depths) = (card.purposes(), card.depths());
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
        let floors = (floors.iter()).map(|&(at, picture)| (at, picture, look::ground_of(picture)));
        let walls = walls.iter().map(|&(at, picture)| (at, picture, Tile::Wall));
        for (place, picture, tile) in floors.chain(walls) {
            let cell = drawing.cell_at(place);
            drawing.layout.tiles.set(cell, tile);
            drawing.painted.set(cell, picture);
        }
        Ok(drawing)
    }

    fn add_marker(&mut self, handle: Handle<Node>, node: &Node) -> Result<(), String> {
        let Some(marker) = copy_of::<RoomMarker>(node) else {
            return Ok(());
        };
        let kind = &*marker.kind;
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
        let travel = of_node(body, |it| it.route()).map(|route| route.way);
        let steps = if travel.is_some() { PATROL_STEPS } else { 0 };
        let stride = travel.unwrap_or_default() / f32::from(PATROL_STEPS);
        let furthest = area.reach + stride.norm() * f32::from(steps) + 1.0;
        let is_near = |&cell: &Cell| (self.place_of(cell) - area.centre).norm() < furthest;
        let is_taken = |&cell: &Cell| {
            let core = Area::square(self.place_of(cell), CELL_CORE);
            (0..=steps).any(|step| area.would_touch(area.centre + stride * f32::from(step), &core))
        };
        let cells = self.layout.tiles.iter().map(|(cell, _)| cell);
        let cells: Vec<_> = cells.filter(is_near).filter(is_taken).collect();
        if !collider.is_sensor() {
            self.layout.solids.extend(cells);
        } else if harm_of(body).is_some() {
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
