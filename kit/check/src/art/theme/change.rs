//! What it takes to give a level another theme.

use super::{FOLDER, Layer, SCENERY};
use crate::art::Studio;
use crate::content::{Content, has};
use crate::palette::Palette;
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{
    TileDefinitionHandle, TileMap, brush::TileMapBrushResource, tileset::TileSetResource,
};
use rules::autotile::SHEET_COLUMNS;
use rules::files;
use sim::scripts::{Parallax, Walls};
use sim::space::tile_of;
use std::path::Path;

/// What a tile map is drawn and painted with.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub tile_set: Option<TileSetResource>,
    pub brush: Option<TileMapBrushResource>,
}

/// A theme for one mode.
pub struct Theme {
    looks: Vec<(Layer, Look)>,
    /// The tile set of the mode's own decoration.
    usual_decoration: Option<TileSetResource>,
    scenery: Option<ModelResource>,
}

/// It adds and takes away no tile, so the level keeps its shape.
#[derive(Debug, Default)]
pub struct Change {
    pub looks: Vec<(Handle<Node>, Look)>,
    /// Each tile map's tiles that need another number.
    pub tiles: Vec<(Handle<Node>, Vec<Renumbered>)>,
    /// The scenery of the theme that the level had.
    pub removed: Vec<Handle<Node>>,
    /// The level's own backdrops are hidden behind a theme's, so that their music plays on.
    pub shown: Vec<(Handle<Node>, bool)>,
    /// With the camera that it goes under.
    pub added: Option<(ModelResource, Handle<Node>)>,
}

type Renumbered = (Vector2<i32>, TileDefinitionHandle);

fn layer_of(node: &Node) -> Option<(Layer, &TileMap)> {
    let layer = match node.name() {
        _ if has::<Walls>(node) => Layer::Walls,
        "Floor" => Layer::Floor,
        _ => Layer::Decoration,
    };
    Some((
        layer,
        node.cast::<TileMap>()
            .filter(|_| node.resource().is_none())?,
    ))
}

fn has_backdrop(content: Content) -> bool {
    content.nodes().any(has::<Parallax>)
}

impl Look {
    pub fn of(map: &TileMap) -> Self {
        Self {
            tile_set: map.tile_set().cloned(),
            brush: map.active_brush().cloned(),
        }
    }

    fn has(&self, tile: TileDefinitionHandle) -> bool {
        let has = |set: &TileSetResource| {
            set.data_ref()
                .as_loaded_ref()
                .is_some_and(|it| it.is_valid_tile(tile))
        };
        self.tile_set.as_ref().is_some_and(has)
    }

    /// In the order of the palette.
    fn offered(&self) -> Vec<TileDefinitionHandle> {
        let mut tiles = Vec::new();
        if let Some(brush) = self.brush.as_ref().map(|it| it.data_ref()) {
            let pages = brush
                .as_loaded_ref()
                .into_iter()
                .flat_map(|it| it.pages.values());
            tiles.extend(pages.flat_map(|page| page.tiles.values().copied()));
        }
        tiles.sort_by_key(|tile| (tile.page.x, tile.page.y, -tile.tile.y, tile.tile.x));
        tiles.dedup();
        tiles
    }
}

/// Walls and floors have the same numbers in every theme. Decoration keeps its place in the palette.
fn renumbered(layer: Layer, map: &TileMap, new: &Look) -> Vec<Renumbered> {
    let (before, after) = (Look::of(map).offered(), new.offered());
    let fitting = |tile: TileDefinitionHandle| {
        if layer != Layer::Decoration {
            return Some(tile).filter(|&it| new.has(it));
        }
        let number =
            || (-1 - i32::from(tile.tile.y)) * i32::from(SHEET_COLUMNS) + i32::from(tile.tile.x);
        let place = before
            .iter()
            .position(|&it| it == tile)
            .unwrap_or_else(|| number().unsigned_abs() as usize);
        let repeated = u8::try_from(place)
            .ok()
            .map(tile_of)
            .filter(|&it| new.has(it));
        (after.get(place).copied().or(repeated))
            .or_else(|| after.get(place.checked_rem(after.len())?).copied())
    };
    let tiles = map
        .tiles()
        .and_then(|it| it.data_ref().as_loaded_ref().cloned());
    let mut tiles = tiles.unwrap_or_default();
    // The engine's listing of tiles ends at a chunk that has been emptied.
    tiles.shrink_to_fit();
    let changed =
        |(at, tile)| Some((at, fitting(tile).unwrap_or(tile_of(0)))).filter(|it| it.1 != tile);
    tiles.iter().filter_map(changed).collect()
}

impl Theme {
    fn look(&self, layer: Layer) -> Option<&Look> {
        self.looks.iter().find(|it| it.0 == layer).map(|it| &it.1)
    }

    pub fn walls(&self) -> Option<&TileSetResource> {
        self.look(Layer::Walls)?.tile_set.as_ref()
    }
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.looks.is_empty()
            && self.removed.is_empty()
            && self.shown.is_empty()
            && self.added.is_none()
    }
}

impl Studio {
    /// With no folder, it is the mode's own.
    pub fn theme(&self, palette: &Palette, folder: Option<&Path>) -> anyhow::Result<Theme> {
        let template = self.assets.scene(&palette.template())?;
        let usual = Content::of(&template.graph).nodes().filter_map(layer_of);
        let mut theme = Theme {
            looks: usual.map(|(layer, map)| (layer, Look::of(map))).collect(),
            usual_decoration: None,
            scenery: None,
        };
        theme.usual_decoration = theme
            .look(Layer::Decoration)
            .and_then(|it| it.tile_set.clone());
        let Some(folder) = folder else {
            return Ok(theme);
        };
        for layer in Layer::ALL
            .into_iter()
            .filter(|it| files::is_file(&it.tile_set(folder)))
        {
            let brush = Some(layer.brush(folder)).filter(|it| files::is_file(it));
            let look = Look {
                tile_set: Some(self.load(&layer.tile_set(folder))?),
                brush: brush.map(|it| self.load(&it)).transpose()?,
            };
            theme.looks.insert(0, (layer, look));
        }
        let scenery = Some(folder.join(SCENERY)).filter(|it| files::is_file(it));
        theme.scenery = scenery.map(|it| self.load(&it)).transpose()?;
        Ok(theme)
    }

    /// Tile maps with art of the level's own, such as imported ones, stay as they are.
    pub fn change(&self, content: Content, theme: &Theme) -> Change {
        let is_themed =
            |file: Option<std::path::PathBuf>| file.is_some_and(|it| it.starts_with(FOLDER));
        let mut change = Change::default();
        for (layer, map) in content.nodes().filter_map(layer_of) {
            let is_open = map.tile_set().is_none_or(|set| match layer {
                Layer::Decoration => {
                    Some(set) == theme.usual_decoration.as_ref()
                        || is_themed(self.resources.resource_path(set))
                }
                _ => !set.kind().is_embedded(),
            });
            if let Some(look) = theme
                .look(layer)
                .filter(|&it| is_open && *it != Look::of(map))
            {
                change
                    .tiles
                    .push((map.handle(), renumbered(layer, map, look)));
                change.looks.push((map.handle(), look.clone()));
            }
        }

        let Some(camera) = content.nodes().find(|it| it.is_camera()) else {
            return change;
        };
        let children = camera.children().iter().map(|&it| &content.graph[it]);
        let is_scenery =
            |it: &&Node| is_themed(it.resource().and_then(|it| self.assets.file_of(&it)));
        let (scenery, mut own): (Vec<_>, Vec<_>) = children.partition(is_scenery);
        if scenery
            .iter()
            .map(|it| it.resource())
            .eq(theme.scenery.clone().map(Some))
        {
            return change;
        }
        own.retain(|it| {
            has_backdrop(Content {
                root: it.handle(),
                ..content
            })
        });
        let covers = |it: &ModelResource| {
            it.data_ref()
                .as_loaded_ref()
                .is_some_and(|it| has_backdrop(Content::of(&it.get_scene().graph)))
        };
        let is_shown = !theme.scenery.as_ref().is_some_and(covers);
        let misfits = own.iter().filter(|it| it.visibility() != is_shown);
        change.shown = misfits.map(|it| (it.handle(), is_shown)).collect();
        change.removed = scenery.iter().map(|it| it.handle()).collect();
        change.added = theme.scenery.clone().map(|it| (it, camera.handle()));
        change
    }
}
