//! What a mode's palette offers: its prefabs, and the tiles of the level's tile maps.

use super::things::{self, Picture};
use super::view;
use fyrox::asset::{collect_used_resources, manager::ResourceManager};
use fyrox::core::math::Rect;
use fyrox::core::{futures::executor::block_on, pool::Handle};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap};
use game::dungeon::Drawing;
use game::scripts::{Parallax, Walls};
use game::space::Vec2;
use rules::autotile::Neighbours;
use rules::dungeon::{Height, Tile};
use rules::grid::Cell;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tools::kit::{Group, Kit};
use tools::reflect::{Content, has, script_with_id};
use tools::rooms::looks;
use tools::sketch::tile_of;

#[derive(Clone, Debug, PartialEq)]
pub struct Prefab {
    pub model: ModelResource,
    pub name: String,
    pub group: Group,
    /// Around the origin.
    pub pictures: Vec<Picture>,
    /// For a prefab that has no picture of its own: one that it brings into the game.
    pub emblem: Vec<Picture>,
    /// A level has only one, so placing it moves that one.
    pub is_unique: bool,
    /// It takes the place of a wall.
    pub is_block: bool,
    /// The enemy that a marker is to name.
    pub enemy: Option<ModelResource>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Wall,
    /// Takes walls away, too.
    Floor,
    /// So do these three, which only rooms have.
    Ledge,
    HighLedge,
    Pit,
    Tile(Handle<Node>, TileDefinitionHandle),
}

impl Paint {
    /// `None` for decoration, which has only its picture.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Wall => Some("Wall"),
            Self::Floor => Some("Floor"),
            Self::Ledge => Some("Ledge"),
            Self::HighLedge => Some("High ledge"),
            Self::Pit => Some("Pit"),
            Self::Tile(..) => None,
        }
    }

    /// What it makes of a room's cell.
    pub fn ground(&self) -> Option<Tile> {
        match self {
            Self::Wall => Some(Tile::Wall),
            Self::Floor => Some(Tile::Floor(Height(0))),
            Self::Ledge => Some(Tile::Floor(Height(1))),
            Self::HighLedge => Some(Tile::Floor(Height(2))),
            Self::Pit => Some(Tile::Pit),
            Self::Tile(..) => None,
        }
    }
}

pub fn pictures_of(model: &ModelResource) -> Vec<Picture> {
    model
        .data_ref()
        .as_loaded_ref()
        .map_or_else(Vec::new, |model| {
            let graph = &model.get_scene().graph;
            things::pictures(graph, graph.get_root())
        })
}

/// Leaves out what has not loaded within `patience`: a prefab that contains itself never does.
pub fn loaded(
    files: &[PathBuf],
    resources: &ResourceManager,
    patience: Duration,
) -> Vec<ModelResource> {
    let request = |file| resources.request::<Model>(file);
    let (mut models, asked) = (Vec::from_iter(files.iter().map(request)), Instant::now());
    while models.iter().any(|model| model.is_loading()) && asked.elapsed() < patience {
        std::thread::sleep(Duration::from_millis(1));
    }
    models.retain(|model| model.is_ok());
    models
}

/// Leaves out what only the game places, such as a corpse, and backdrops.
pub fn prefabs(kit: &Kit, resources: &ResourceManager, patience: Duration) -> Vec<Prefab> {
    let (mut prefabs, mut spawned) = (Vec::new(), Vec::new());
    for model in loaded(&kit.prefabs(), resources, patience) {
        let (pictures, mut used) = (pictures_of(&model), Default::default());
        let data = model.data_ref();
        let content = Content::of(&data.get_scene().graph);
        let root = &content.graph[content.root];
        let part = kit
            .parts
            .iter()
            .find(|part| script_with_id(root, (part.script)()).is_some());
        if part.is_none() && content.nodes().any(has::<Parallax>) {
            continue;
        }
        root.scripts()
            .for_each(|script| collect_used_resources(script, &mut used));
        let mut prefab = Prefab {
            model: model.clone(),
            name: root.name().into(),
            group: Group::of(root),
            pictures,
            emblem: Vec::new(),
            is_unique: part.is_some_and(|part| *part.count.end() == 1),
            is_block: has::<Walls>(root),
            enemy: None,
        };
        drop(data);
        let mut used: Vec<_> = used
            .into_iter()
            .filter_map(|used| used.try_cast::<Model>())
            .collect();
        used.sort_by_key(|model| {
            resources
                .resource_path(model)
                .map(|file| (file.iter().any(|part| part == "effects"), file))
        });
        prefab.emblem = used.first().map(pictures_of).unwrap_or_default();
        prefabs.push(prefab);
        spawned.extend(used);
    }
    // A spawner's obstacles and bonuses can be placed by hand as well.
    prefabs.retain(|prefab| {
        matches!(prefab.group, Group::Hazards | Group::Coins) || !spawned.contains(&prefab.model)
    });
    prefabs.sort_by_key(|prefab| prefab.group);
    prefabs
}

pub fn floor(content: Content<'_>) -> Option<&Node> {
    content
        .nodes()
        .find(|node| node.name() == "Floor" && node.cast::<TileMap>().is_some())
}

/// The tile maps that are neither walls nor floor.
pub fn decorations(content: Content<'_>) -> impl Iterator<Item = &Node> {
    let floor = floor(content).map(|floor| floor.handle());
    (content.nodes()).filter(move |node| {
        let is_walls = has::<Walls>(node) || node.name() == looks::BACK_WALLS;
        node.cast::<TileMap>().is_some() && !is_walls && Some(node.handle()) != floor
    })
}

fn tile_picture(map: &Node, tile: TileDefinitionHandle) -> Option<Picture> {
    let set = map.cast::<TileMap>()?.tile_set()?.data_ref();
    let found = set.as_loaded_ref()?.get_tile_bounds(tile.into())?;
    let texture = found
        .material
        .data_ref()
        .as_loaded_ref()?
        .texture("diffuseTexture")?;
    let size = block_on(texture.clone())
        .ok()?
        .data_ref()
        .kind()
        .rectangle_size()?
        .cast::<f32>();
    let [low, high] = [
        found.bounds.left_top_corner,
        found.bounds.right_bottom_corner,
    ]
    .map(|pixel| pixel.cast::<f32>().component_div(&size));
    Some(Picture {
        texture,
        uv: Rect::new(low.x, low.y, high.x - low.x, high.y - low.y),
        bounds: things::around(Vec2::zeros(), Vec2::repeat(0.5)),
    })
}

pub fn paints(content: Content) -> Vec<(Paint, Picture)> {
    let ledge = Neighbours::of(Cell::default(), |cell| cell.y == 0).pictures()[0];
    let mut terrain = vec![
        (Paint::Wall, view::walls(content), ledge),
        (Paint::Floor, floor(content), 0),
    ];
    if Drawing::is_room(&content.graph[content.root]) {
        let heights = [Paint::Ledge, Paint::HighLedge, Paint::Pit].into_iter();
        terrain.extend(heights.filter_map(|paint| {
            let picture = looks::picture_of(paint.ground()?, Cell::default(), Tile::Wall);
            Some((paint, floor(content), picture))
        }));
    }
    let with_picture = |(paint, map, picture): (_, Option<_>, _)| {
        Some((paint, tile_picture(map?, tile_of(picture))?))
    };
    let mut paints: Vec<_> = terrain.into_iter().filter_map(with_picture).collect();
    for map in decorations(content) {
        let Some(brush) = map.cast::<TileMap>().and_then(TileMap::active_brush) else {
            continue;
        };
        _ = block_on(brush.clone());
        let mut tiles: Vec<_> = (brush.data_ref().as_loaded_ref().into_iter())
            .flat_map(|brush| brush.pages.values())
            .flat_map(|page| page.tiles.values().copied())
            .collect();
        tiles.sort_by_key(|tile| (tile.page.x, tile.page.y, -tile.tile.y, tile.tile.x));
        tiles.dedup();
        paints.extend(
            tiles.into_iter().filter_map(|tile| {
                Some((Paint::Tile(map.handle(), tile), tile_picture(map, tile)?))
            }),
        );
    }
    paints
}
