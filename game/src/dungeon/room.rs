//! The room that is in the scene. Its lower left corner is the world's origin.

use super::{Door, DoorState, DungeonLevel, Footing, height, masonry};
use crate::scripts::{self, instantiate_under, prelude::*};
use crate::sim::Bounds;
use crate::space::mirror;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use rules::autotile::scatter;
use rules::dungeon::{Floorplan, Height, Tile};
use rules::grid::Cell;
use serde::{Deserialize, Serialize};

/// Tiles from one wall torch to the next.
const TORCH_STEP: i32 = 6;
/// One in so many floor tiles has something lying on it.
const LITTER: usize = 40;
/// How far the camera sees past the walls, in tiles. A door is taller than its wall.
const MARGIN: f32 = 1.0;

/// The middle of a room's cell, in the world.
pub fn middle_of(cell: Cell) -> Vec2 {
    mirror(cell.centre().into())
}

pub fn cell_at(place: Vec2) -> Cell {
    Cell::containing(mirror(place).into())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    node: Handle<Node>,
    plan: Floorplan,
    doors: Vec<Handle<Node>>,
    footings: Vec<Handle<Node>>,
    dangerous: Vec<Cell>,
    litter: Vec<(Cell, Handle<Node>)>,
    is_solved: bool,
}

impl Room {
    /// Adds a room's ground, walls, decor and shut doors to the scene.
    pub fn build(graph: &mut Graph, plan: Floorplan) -> Result<Self, GameError> {
        let level = DungeonLevel::of(graph)?.clone();
        let node = PivotBuilder::new(BaseBuilder::new().with_name("Room"))
            .build(graph)
            .to_base();
        masonry::lay_tiles(graph, node, &plan, &level)?;
        masonry::add_colliders(graph, node, &plan);
        let mut room = Self {
            node,
            plan,
            ..Self::default()
        };
        for doorway in room.plan.doorways.clone() {
            let door = room.put(graph, &level.door, doorway.cell)?;
            scripts::of_mut::<Door>(graph, door)?.hang(doorway.side);
            room.doors.push(door);
        }
        room.decorate(graph, &level)?;
        Ok(room)
    }

    fn decorate(&mut self, graph: &mut Graph, level: &DungeonLevel) -> GameResult {
        let plan = self.plan.clone();
        for (cell, tile) in plan.tiles.iter() {
            let by_a_door = plan.doorways.iter().any(|doorway| {
                (doorway.cell.x - cell.x).abs() + (doorway.cell.y - cell.y).abs() < 2
            });
            let shows_its_face = plan
                .tiles
                .get(cell.step(0, -1))
                .is_some_and(|below| below != Tile::Wall);
            let decor = match tile {
                _ if by_a_door => continue,
                Tile::Wall if shows_its_face && cell.x % TORCH_STEP == 2 => &level.torch,
                Tile::Wall if shows_its_face && cell.x % (2 * TORCH_STEP) == 5 => &level.banner,
                Tile::Floor(_) => match scatter(cell.step(plan.tiles.width(), 7), 2 * LITTER) {
                    0 => &level.rubble,
                    1 => &level.bones,
                    _ => continue,
                },
                _ => continue,
            };
            if decor.is_some() {
                let node = self.put(graph, decor, cell)?;
                self.litter.push((cell, node));
            }
        }
        Ok(())
    }

    /// Puts an instance of a prefab in the middle of a cell, in place of any decor there. Its
    /// pictures are [raised](height::raise) onto the floor, and those at Z 0 are sorted in depth.
    pub fn put(
        &mut self,
        graph: &mut Graph,
        prefab: &Option<ModelResource>,
        cell: Cell,
    ) -> Result<Handle<Node>, GameError> {
        self.sweep(graph, cell);
        let floor = self.plan.floor_at(cell).unwrap_or_default();
        self.put_at(graph, prefab, middle_of(cell), floor)
    }

    /// The same at any place in the world, on a floor of any height.
    pub fn put_at(
        &mut self,
        graph: &mut Graph,
        prefab: &Option<ModelResource>,
        place: Vec2,
        floor: Height,
    ) -> Result<Handle<Node>, GameError> {
        let node = prefab
            .as_ref()
            .and_then(|prefab| instantiate_under(graph, prefab, self.node))
            .ok_or_else(|| GameError::str("a prefab that the room needs is not assigned"))?;
        graph[node]
            .local_transform_mut()
            .set_position(place.push(0.0));
        height::raise(graph, node, floor.tiles());
        height::sort_in_depth(graph, node, place);
        graph.update_hierarchical_data_for_descendants(node);
        if graph[node].has_script::<Footing>() {
            self.footings.push(node);
        }
        Ok(node)
    }

    /// Takes any decor off a cell.
    pub fn sweep(&mut self, graph: &mut Graph, cell: Cell) {
        if let Some(index) = self.litter.iter().position(|&(at, _)| at == cell) {
            graph.remove_node(self.litter.swap_remove(index).1);
        }
    }

    /// A hero that falls is never put back on this cell.
    pub fn mark_dangerous(&mut self, cell: Cell) {
        self.dangerous.push(cell);
    }

    pub fn is_safe(&self, cell: Cell) -> bool {
        self.plan.floor_at(cell).is_some()
            && !self.dangerous.contains(&cell)
            && self
                .plan
                .doorways
                .iter()
                .all(|doorway| doorway.cell != cell)
    }

    /// Counts it as solved, and opens every door but the entrance and those that are locked.
    pub fn open_exits(&mut self, graph: &mut Graph) -> GameResult {
        self.is_solved = true;
        for &door in self.doors.iter().skip(1) {
            let door = scripts::of_mut::<Door>(graph, door)?;
            if door.state() == DoorState::Shut {
                door.set_state(DoorState::Open);
            }
        }
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Everything in the room is under this node.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    pub fn plan(&self) -> &Floorplan {
        &self.plan
    }

    /// One for each of the plan's doorways.
    pub fn doors(&self) -> &[Handle<Node>] {
        &self.doors
    }

    pub fn footings(&self) -> &[Handle<Node>] {
        &self.footings
    }

    pub(super) fn bounds(&self) -> Bounds {
        let tiles = &self.plan.tiles;
        Bounds {
            min: Vec2::new(-tiles.width() as f32, 0.0),
            max: Vec2::new(0.0, tiles.height() as f32 + MARGIN),
        }
    }
}
