//! What a mode's palette offers: its prefabs, and the tiles of the level's tile maps.

use crate::extension::{PieceEditor, Surface};
use crate::level::prefab::{Prefab, Shelf, pictures_of};
use crate::level::things::{self, Picture};
use crate::level::view;
use check::content::{Content, has};
use check::palette::{Ground, Group, Palette};
use fyrox::asset::collect_used_resources;
use fyrox::core::{futures::executor::block_on, math::Rect, pool::Handle};
use fyrox::resource::model::Model;
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap};
use rules::autotile::Neighbours;
use rules::grid::Cell;
use sim::scripts::{Parallax, Walls};
use sim::space::{Vec2, tile_of};

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// With its name. All but Wall take walls away, too.
    Surface(Surface, &'static str),
    /// Decoration, which has only its picture.
    Tile(Handle<Node>, TileDefinitionHandle),
}

/// Leaves out backdrops, and what only the game places.
pub fn prefabs(palette: &Palette, shelf: Shelf) -> Vec<Prefab> {
    let (mut prefabs, mut spawned) = (Vec::new(), Vec::new());
    for model in shelf.load(&palette.prefabs()) {
        let (data, mut used) = (model.data_ref(), Default::default());
        let content = Content::of(&data.get_scene().graph);
        let root = &content.graph[content.root];
        let part = palette.parts.iter().find(|part| part.fits(root));
        if part.is_none() && content.nodes().any(has::<Parallax>) {
            continue;
        }
        root.scripts()
            .for_each(|script| collect_used_resources(script, &mut used));
        let (name, group, is_block) = (root.name_owned(), Group::of(root), has::<Walls>(root));
        drop(data);
        let mut prefab = Prefab {
            is_unique: part.is_some_and(|part| *part.count.end() == 1),
            is_block,
            ..Prefab::new(model, name, group)
        };
        let mut used: Vec<_> = used
            .into_iter()
            .filter_map(|used| used.try_cast::<Model>())
            .collect();
        used.sort_by_key(|model| {
            shelf
                .resources
                .resource_path(model)
                .map(|file| (file.iter().any(|part| part == "effects"), file))
        });
        prefab.emblem = used.first().map(pictures_of).unwrap_or_default();
        prefabs.push(prefab);
        spawned.extend(used);
    }
    // The hazards and coins that it places can be placed by hand as well. A piece has no use
    // for a level's start and fittings.
    prefabs.retain(|prefab| {
        let is_a_levels = !matches!(prefab.group, Group::Decor) && palette.ground == Ground::Piece;
        matches!(prefab.group, Group::Hazards | Group::Coins)
            || !(is_a_levels || spawned.contains(&prefab.model))
    });
    prefabs
}

pub fn floor(content: Content<'_>) -> Option<&Node> {
    content
        .nodes()
        .find(|node| node.name() == "Floor" && node.cast::<TileMap>().is_some())
}

/// The tile maps that are neither walls nor floor.
pub fn decorations<'a>(
    content: Content<'a>,
    piece: Option<&'static dyn PieceEditor>,
) -> impl Iterator<Item = &'a Node> {
    let floor = floor(content).map(|floor| floor.handle());
    (content.nodes()).filter(move |node| {
        let is_walls = has::<Walls>(node) || piece.is_some_and(|it| it.is_dressed(node));
        node.cast::<TileMap>().is_some() && !is_walls && Some(node.handle()) != floor
    })
}

pub fn tile_picture(map: &Node, tile: TileDefinitionHandle) -> Option<Picture> {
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

pub fn paints(content: Content, piece: Option<&'static dyn PieceEditor>) -> Vec<(Paint, Picture)> {
    let ledge = Neighbours::of(Cell::default(), |cell| cell.y == 0).pictures()[0];
    let mut terrain = vec![
        (
            Paint::Surface(Surface::Wall, "Wall"),
            view::walls(content),
            ledge,
        ),
        (Paint::Surface(Surface::Floor, "Floor"), floor(content), 0),
    ];
    let grounds = piece.into_iter().flat_map(|it| it.grounds()).enumerate();
    terrain.extend(grounds.map(|(index, (name, picture))| {
        (
            Paint::Surface(Surface::Own(index), name),
            floor(content),
            picture,
        )
    }));
    let with_picture = |(paint, map, picture): (_, Option<_>, _)| {
        Some((paint, tile_picture(map?, tile_of(picture))?))
    };
    let mut paints: Vec<_> = terrain.into_iter().filter_map(with_picture).collect();
    for map in decorations(content, piece) {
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
