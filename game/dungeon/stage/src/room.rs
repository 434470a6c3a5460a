//! The room that is in the scene. Its lower left corner is the world's origin.

use crate::card::RoomMarker;
use crate::catalogue::Pick;
use crate::door::{Door, DoorState};
use crate::footing::Footing;
use crate::style::DungeonStyle;
use crate::{height, masonry};
use dungeon_rules::layout::{LARGEST, Mark};
use dungeon_rules::{Floorplan, Height, Side, Tile, look};
use fyrox::core::algebra::Vector3;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::{Pivot, PivotBuilder};
use fyrox::scene::tilemap::TileMap;
use rules::autotile::scatter;
use rules::grid::{Cell, Grid, WallGrid};
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::scripts::{Walls, instantiate_under};
use sim::space::{TILE_PIXELS, mirror, place_of};
use sim::{Bounds, scripts};

/// How much of the screen the HUD covers at the top and at the bottom, in tiles.
const HUD: (f32, f32) = (32.0 / TILE_PIXELS, 14.0 / TILE_PIXELS);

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
    blocked: Vec<Cell>,
    litter: Vec<(Cell, Handle<Node>)>,
    enemy_markers: Vec<(Cell, Handle<Node>)>,
    boss_marker: Option<Cell>,
    darkness: Handle<Node>,
    is_two_way: bool,
    is_solved: bool,
}

impl Room {
    /// Adds a generated room to the scene: its ground, walls, decor and shut doors.
    pub fn build(graph: &mut Graph, plan: Floorplan) -> Result<Self, GameError> {
        let style = DungeonStyle::of(graph)?.clone();
        let mut room = Self::bare(graph, plan, &Grid::default(), &style)?;
        room.decorate(graph, &style)?;
        Ok(room)
    }

    /// The same for a designer's room, with its props and traps. `plan` is its layout's.
    pub fn assemble(graph: &mut Graph, plan: Floorplan, pick: &Pick) -> Result<Self, GameError> {
        let (style, drawing) = (DungeonStyle::of(graph)?.clone(), &pick.drawing);
        let mut room = Self::bare(graph, plan, &drawing.painted, &style)?;
        let copy = pick.copy_under(graph, room.node);
        let copy = copy.ok_or_else(|| pick.blame("it cannot be loaded"))?;
        graph.update_hierarchical_data_for_descendants(copy);

        let mut open: Vec<_> = graph[copy].children().iter().rev().copied().collect();
        while let Some(handle) = open.pop() {
            let node = &graph[handle];
            let place = place_of(node) - drawing.corner;
            if !node.is_enabled() || is_laid_afresh(node, &style) {
                continue;
            } else if is_folder(node) {
                open.extend(node.children().iter().rev());
            } else if let Some(marker) = node.try_get_script::<RoomMarker>() {
                if marker.enemy.is_some() {
                    room.enemy_markers.push((cell_at(place), handle));
                    graph.link_nodes(handle, room.node);
                    graph[handle].set_visibility(false);
                }
            } else {
                room.adopt(graph, handle, place);
            }
        }
        graph.remove_node(copy);
        for doorway in room.plan.doorways.clone() {
            room.sweep(graph, doorway.cell);
        }

        let layout = &drawing.layout;
        let named = std::mem::take(&mut room.enemy_markers);
        for cell in layout.marked(Mark::Enemy) {
            let marker = named.iter().find(|(at, _)| *at == cell);
            room.enemy_markers
                .push(marker.copied().unwrap_or((cell, Handle::NONE)));
        }
        room.boss_marker = layout.marked(Mark::Boss).first().copied();
        (layout.solids.iter().chain(&layout.traps)).for_each(|&cell| room.mark_blocked(cell));
        Ok(room)
    }

    fn bare(
        graph: &mut Graph,
        plan: Floorplan,
        painted: &Grid<Option<u8>>,
        style: &DungeonStyle,
    ) -> Result<Self, GameError> {
        let node = PivotBuilder::new(BaseBuilder::new().with_name("Room"))
            .build(graph)
            .to_base();
        masonry::lay_tiles(graph, node, &plan, painted, style);
        masonry::add_colliders(graph, node, &plan);
        let in_front = (Height(0), height::DARKNESS_DEPTH);
        let mut room = Self {
            node,
            plan,
            darkness: masonry::add_layer(graph, node, &style.dark_tiles, in_front, &[]),
            ..Self::default()
        };
        for doorway in room.plan.doorways.clone() {
            let is_low = doorway.side == Side::South && style.low_door.is_some();
            let prefab = if is_low { &style.low_door } else { &style.door };
            let door = room.put(graph, prefab, doorway.cell)?;
            scripts::of_mut::<Door>(graph, door)?.hang(doorway.side);
            room.doors.push(door);
        }
        Ok(room)
    }

    /// Takes one of a designer's props into the room.
    fn adopt(&mut self, graph: &mut Graph, node: Handle<Node>, place: Vec2) {
        let (cell, depth) = (cell_at(place), graph[node].global_position().z);
        graph.link_nodes(node, self.node);
        self.settle(
            graph,
            node,
            place.push(depth),
            self.plan.floor_at(cell).unwrap_or_default(),
        );
        // What is only to be looked at gives way to a puzzle's pieces.
        if graph[node].cast::<Pivot>().is_some() && graph[node].script_count() == 0 {
            self.litter.push((cell, node));
        }
    }

    fn decorate(&mut self, graph: &mut Graph, style: &DungeonStyle) -> GameResult {
        let plan = self.plan.clone();
        let step = (*style.torch_spacing).clamp(3, 100) as i32;
        let rarity = (*style.litter_rarity).clamp(1, 1000) as usize;
        for (cell, tile) in plan.tiles.iter() {
            let by_a_door = plan.doorways.iter().any(|doorway| {
                (doorway.cell.x - cell.x).abs() + (doorway.cell.y - cell.y).abs() < 2
            });
            let is_tall = look::is_tall(&plan.tiles, cell);
            let decor = match tile {
                _ if by_a_door => None,
                Tile::Wall if is_tall && cell.x % step == 2 => Some(&*style.torch),
                Tile::Wall if is_tall && cell.x % (2 * step) == step - 1 => Some(&*style.banner),
                Tile::Floor(_) => {
                    let kinds = style.litter.len().max(1);
                    (style.litter).get(scatter(cell.step(plan.tiles.width(), 7), kinds * rarity))
                }
                _ => None,
            };
            if let Some(decor @ Some(_)) = decor {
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
        self.settle(graph, node, place.push(0.0), floor);
        Ok(node)
    }

    fn settle(&mut self, graph: &mut Graph, node: Handle<Node>, at: Vector3<f32>, floor: Height) {
        graph[node].local_transform_mut().set_position(at);
        height::raise(graph, node, floor.tiles());
        height::sort_in_depth(graph, node, at.xy());
        graph.update_hierarchical_data_for_descendants(node);
        if graph[node].has_script::<Footing>() {
            self.footings.push(node);
        }
    }

    /// Takes any decor off a cell.
    pub fn sweep(&mut self, graph: &mut Graph, cell: Cell) {
        for (_, node) in self.litter.extract_if(.., |&mut (at, _)| at == cell) {
            graph.remove_node(node);
        }
    }

    /// Something solid or harmful stands on this cell for good.
    pub fn mark_blocked(&mut self, cell: Cell) {
        self.blocked.push(cell);
        self.mark_dangerous(cell);
    }

    /// What a walker on the lowest floor goes around: walls, pits, ledges, solid props and traps.
    pub fn obstacles(&self) -> WallGrid {
        let mut obstacles = (self.plan.tiles).map(|tile| tile != Tile::Floor(Height(0)));
        (self.blocked.iter()).for_each(|&cell| obstacles.set(cell, true));
        obstacles
    }

    /// Where enemies may come in, each with the prefab that its marker names, if any.
    pub fn enemy_markers(&self, graph: &Graph) -> Vec<(Cell, Option<ModelResource>)> {
        let enemy = |node| (*scripts::of::<RoomMarker>(graph, node).ok()?.enemy).clone();
        let markers = self.enemy_markers.iter();
        markers.map(|&(cell, node)| (cell, enemy(node))).collect()
    }

    pub fn boss_marker(&self) -> Option<Cell> {
        self.boss_marker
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

    /// Makes the entrance open with the exits.
    pub fn let_entrance_open(&mut self) {
        self.is_two_way = true;
    }

    /// Counts it as solved, and opens every door but the entrance and those that are locked.
    pub fn open_exits(&mut self, graph: &mut Graph) -> GameResult {
        self.is_solved = true;
        for &door in self.doors.iter().skip(usize::from(!self.is_two_way)) {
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

    /// An empty tile map in front of everything.
    pub fn darkness(&self) -> Handle<Node> {
        self.darkness
    }

    /// They take in the HUD, so that it covers no floor.
    pub fn bounds(&self) -> Bounds {
        let (width, height) = (self.plan.tiles.width(), self.plan.tiles.height());
        // The deepest room gives up the top of its back wall, so as not to scroll.
        let back_wall = i32::from(height != LARGEST.1);
        Bounds {
            min: Vec2::new(-width as f32, -HUD.1),
            max: Vec2::new(0.0, (height + back_wall) as f32 + HUD.0),
        }
    }
}

/// The tile maps that only say where the walls and floors are. Any other is kept as a picture.
fn is_laid_afresh(node: &Node, style: &DungeonStyle) -> bool {
    node.cast::<TileMap>().is_some_and(|map| {
        let sets = [&style.floor_tiles, &style.back_wall_tiles];
        node.has_script::<Walls>() || sets.iter().any(|set| set.as_ref() == map.tile_set())
    })
}

/// A node that only keeps others together.
fn is_folder(node: &Node) -> bool {
    node.cast::<Pivot>().is_some() && node.script_count() == 0 && !node.is_resource_instance_root()
}
