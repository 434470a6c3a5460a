//! Making a proposed edit in a copy of a level.

use crate::content::Content;
use crate::headless::Headless;
use fyrox::asset::untyped::ResourceKind;
use fyrox::core::{Uuid, algebra::Vector2, pool::Handle, visitor::Visitor};
use fyrox::scene::tilemap::{TileMap, TileMapData, TileMapDataResource};
use fyrox::scene::{graph::Graph, node::Node};
use rules::autotile::{Neighbours, floor_picture};
use rules::finding::LevelEdit;
use rules::grid::Cell;
use rules::playtest::Place;
use rules::replay::PackedLevel;
use sim::declared::{Fact, facts_of};
use sim::problem::FileProblem;
use sim::scripts::Walls;
use sim::space::{Vec2, mirror, move_to, place_of, tile_of};
use sim::{Level, LevelSource};

/// The thing that a [`LevelEdit::Move`] means, if it still stands there.
pub fn thing_at(content: Content, name: &str, from: Place) -> Option<Handle<Node>> {
    let is_there = |node: &&Node| (place_of(node) - Vec2::from(from)).norm() < 0.01;
    let mut named = content.nodes().filter(|node| node.name() == name);
    named.find(is_there).map(|node| node.handle())
}

/// The level with an edit. It has no file, so its replays carry it inside them.
pub fn edited(headless: &Headless, level: &Level, edit: &LevelEdit) -> Result<Level, FileProblem> {
    let (mut scene, _) = level.scene.clone_one_to_one();
    let graph = &mut scene.graph;
    graph.update_hierarchical_data();
    match edit {
        LevelEdit::Walls { add, remove } => repaint(graph, add, remove)
            .ok_or_else(|| FileProblem::new(&level.file, "it has no tile map of walls"))?,
        LevelEdit::Move { name, from, to } => {
            let gone = || FileProblem::new(&level.file, format!("\"{name}\" is no longer there"));
            let thing = thing_at(Content::of(graph), name, *from).ok_or_else(gone)?;
            move_to(graph, thing, (*to).into());
        }
    }
    let mut visitor = Visitor::new();
    (scene.save("Scene", &mut visitor)).map_err(|error| FileProblem::new(&level.file, error))?;
    let source = LevelSource::Packed(PackedLevel::pack(visitor.save_ascii_to_string().as_bytes()));
    let mut copy = Level::load(headless.lineup.roster, &headless.assets(), &source)
        .map_err(|problem| FileProblem::new(&level.file, problem.cause))?;
    copy.card.title.clone_from(&level.card.title);
    Ok(copy)
}

/// A copy of one tile map's tiles.
pub struct Layer {
    map: Handle<Node>,
    origin: Vec2,
    tiles: TileMapData,
}

impl Layer {
    /// The one whose tiles an edit changes.
    pub fn of_walls(content: Content) -> Option<Self> {
        content.with::<Walls>().find_map(Self::of)
    }

    fn of(node: &Node) -> Option<Self> {
        let tiles = node.cast::<TileMap>()?.tiles()?;
        Some(Self {
            map: node.handle(),
            origin: place_of(node),
            tiles: tiles.data_ref().as_loaded_ref()?.clone(),
        })
    }

    fn cell_at(&self, place: Vec2) -> Cell {
        Cell::containing(mirror(place - self.origin).into())
    }

    fn has(&self, cell: Cell) -> bool {
        self.tiles.get(position(cell)).is_some()
    }

    pub fn covers(&self, place: Vec2) -> bool {
        self.has(self.cell_at(place))
    }

    /// Copies of a scene share their tiles, so the map gets new ones.
    fn put_into(self, graph: &mut Graph) {
        if let Some(map) = graph[self.map].cast_mut::<TileMap>() {
            let kind = ResourceKind::Embedded;
            map.set_tiles(TileMapDataResource::new_ok(
                Uuid::new_v4(),
                kind,
                self.tiles,
            ));
        }
    }
}

fn position(cell: Cell) -> Vector2<i32> {
    Vector2::new(cell.x, cell.y)
}

fn repaint(graph: &mut Graph, add: &[Place], remove: &[Place]) -> Option<()> {
    let mut walls = Layer::of_walls(Content::of(graph))?;
    let mut changed = Vec::new();
    for (places, tile) in [(add, Some(tile_of(0))), (remove, None)] {
        for &place in places {
            let cell = walls.cell_at(place.into());
            walls.tiles.replace(position(cell), tile);
            changed.push(cell);
        }
    }
    if (facts_of(&graph[walls.map]).iter()).any(|(_, fact)| *fact == Fact::AutoEdges) {
        let around = |cell: Cell| Cell::AROUND.map(|(dx, dy)| cell.step(dx, dy));
        for cell in (changed.iter()).flat_map(|&cell| around(cell).into_iter().chain([cell])) {
            let tile = walls.tiles.get(position(cell));
            if tile.is_some_and(|tile| tile.page == tile_of(0).page) {
                let picture = Neighbours::of(cell, |it| walls.has(it)).picture_at(cell);
                walls.tiles.set(position(cell), tile_of(picture));
            }
        }
    }
    walls.put_into(graph);

    let floor = (Content::of(graph).nodes())
        .filter(|it| it.name() == "Floor")
        .find_map(Layer::of);
    if let Some(mut floor) = floor {
        for &place in remove {
            let cell = floor.cell_at(place.into());
            if !floor.has(cell) {
                (floor.tiles).set(position(cell), tile_of(floor_picture(cell, false)));
            }
        }
        floor.put_into(graph);
    }
    Some(())
}
