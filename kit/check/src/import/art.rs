//! A source's pictures as nodes. Their pixels are stored in the level, so it needs no other file.

use super::frame::Frame;
use super::ids::{Ids, NodeIds};
use super::names::is_foreground;
use super::sorting::Art;
use fyrox::asset::{Resource, TypedResourceData, untyped::ResourceKind};
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::{color::Color, math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{
    Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter, TexturePixelKind,
};
use fyrox::scene::base::{BaseBuilder, SceneNodeId};
use fyrox::scene::dim2::rectangle::RectangleBuilder;
use fyrox::scene::tilemap::tileset::{
    TileData, TileMaterial, TileSet, TileSetPage, TileSetPageSource, TileSetResource,
};
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap, TileMapBuilder, TileMapData};
use fyrox::scene::{graph::Graph, node::Node, pivot::PivotBuilder, transform::TransformBuilder};
use image::{Rgba, RgbaImage};
use maps::{Map, Sheet, Sprite};
use rules::grid::Cell;
use sim::picture::MAX_PICTURE_SIDE;
use sim::space::{Vec2, mirror};
use std::collections::HashMap;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_128;

/// The furthest and the nearest Z of the layers behind a template's own tiles, and of those in
/// front of its things.
const BEHIND: [f32; 2] = [7.5, 0.5];
const IN_FRONT: [f32; 2] = [-1.0, -4.0];
/// The Z from one layer to the next, and from one picture to the next, unless there are too many.
const STEPS: [f32; 2] = [0.25, 0.002];
const TEXTURE: &str = "diffuseTexture";

pub struct Painter<'a> {
    pub graph: &'a mut Graph,
    pub map: &'a Map,
    pub frame: Frame,
    pub ids: &'a Ids,
    pub node_ids: NodeIds,
    /// The world position of the bottom left corner of the level's cell 0, 0.
    pub origin: Vec2,
    /// The level as it was imported last time.
    pub earlier: Option<&'a Graph>,
    pub remarks: &'a mut Vec<String>,
}

fn base(name: &str, transform: TransformBuilder) -> BaseBuilder {
    (BaseBuilder::new().with_name(super::plain(name))).with_local_transform(transform.build())
}

fn colour(Rgba([r, g, b, a]): Rgba<u8>) -> Color {
    Color::from_rgba(r, g, b, a)
}

fn tile_at([column, row]: [u32; 2]) -> TileDefinitionHandle {
    TileDefinitionHandle::new(0, 0, column as i16, -1 - row as i16)
}

/// A designer may have painted with its tiles, so they keep their places.
fn sheet_of(map: &Node, tile: [u32; 2]) -> Option<Sheet> {
    let set = map.cast::<TileMap>()?.tile_set()?.data_ref();
    let page = set.as_loaded_ref()?.get_page(Vector2::zeros())?;
    let TileSetPageSource::Atlas(atlas) = &page.source else {
        return None;
    };
    let texture = atlas
        .material
        .data_ref()
        .as_loaded_ref()?
        .texture(TEXTURE)?;
    let texture = texture.data_ref();
    let texture = texture.as_loaded_ref()?;
    let size = texture.kind().rectangle_size()?;
    let picture = RgbaImage::from_raw(size.x, size.y, texture.data().into())?;
    (atlas.tile_size == Vector2::from(tile))
        .then(|| Sheet::of_picture(tile, &picture, atlas.tiles.len()))
}

impl Painter<'_> {
    fn stored<T: TypedResourceData>(&self, what: &str, of: &str, data: T) -> Resource<T> {
        Resource::new_ok(self.ids.of(what, of), ResourceKind::Embedded, data)
    }

    fn material(
        &self,
        of: &str,
        mut material: Material,
        picture: &RgbaImage,
    ) -> Result<MaterialResource, String> {
        let (width, height) = picture.dimensions();
        let kind = TextureKind::Rectangle { width, height };
        let texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, picture.as_raw().clone());
        let mut texture = (texture.filter(|_| width.max(height) <= MAX_PICTURE_SIDE)).ok_or_else(|| {
            format!("one of its pictures is {width} by {height} pixels, and the limit is {MAX_PICTURE_SIDE} each way")
        })?;
        texture.set_minification_filter(TextureMinificationFilter::Nearest);
        texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
        texture.set_anisotropy_level(1.0);
        material.bind(TEXTURE, self.stored("texture", of, texture));
        Ok(self.stored("material", of, material))
    }

    fn add(&mut self, id: &str, node: Node) -> Handle<Node> {
        self.node_ids.note(&node, self.ids.of("node", id));
        self.graph.add_node(node)
    }

    pub fn group(&mut self, (id, name): (&str, &str), children: Vec<Handle<Node>>) -> Handle<Node> {
        let group = self.add(
            id,
            PivotBuilder::new(base(name, TransformBuilder::new())).build_node(),
        );
        (children.into_iter()).for_each(|it| self.graph.link_nodes(it, group));
        group
    }

    /// Its cells are counted from the map's bottom left tile.
    pub fn tile_map(
        &mut self,
        (id, name): (&str, &str),
        depth: f32,
        set: Option<TileSetResource>,
        cells: impl Iterator<Item = (Cell, TileDefinitionHandle)>,
    ) -> Handle<Node> {
        let (mut tiles, corner) = (TileMapData::default(), self.frame.corner);
        cells.for_each(|(it, tile)| {
            tiles.set(crate::stored::position(it.step(corner.x, corner.y)), tile)
        });
        let place = TransformBuilder::new().with_local_position(self.origin.push(depth));
        let mut node = TileMapBuilder::new(base(name, place)).build_node();
        if let Some(map) = node.cast_mut::<TileMap>() {
            map.set_tile_set(set);
            map.set_tiles(self.stored("tiles", id, tiles));
        }
        self.add(id, node)
    }

    fn tile_set(
        &self,
        id: &str,
        sheet: &Sheet,
        tile: [u32; 2],
        tint: Color,
    ) -> Result<TileSetResource, String> {
        let mut atlas = TileMaterial {
            material: self.material(id, Material::standard_tile(), &sheet.picture())?,
            tile_size: tile.into(),
            tiles: Default::default(),
        };
        for number in 0..sheet.count() {
            let data = TileData {
                color: tint,
                ..TileData::default()
            };
            atlas
                .tiles
                .insert(tile_at(sheet.place_of(number)).tile(), data);
        }
        let (icon, source) = (tile_at([0, 0]), TileSetPageSource::Atlas(atlas));
        let mut set = TileSet::default();
        set.insert_page(Vector2::zeros(), TileSetPage { icon, source });
        Ok(self.stored("tile set", id, set))
    }

    /// A level is as large as its tiles, so two clear ones mark the corners of the map.
    pub fn extent(&mut self) -> Result<Handle<Node>, String> {
        let mut sheet = Sheet::new([1, 1]);
        sheet.number_of(RgbaImage::new(1, 1));
        let set = self.tile_set("corners", &sheet, [1, 1], Color::WHITE)?;
        let [x, y] = self.map.size.map(|it| it as i32 - 1);
        let corners = [Cell::default(), Cell { x, y }].map(|it| (it, tile_at([0, 0])));
        Ok(self.tile_map(
            ("corners", "Corners"),
            BEHIND[0],
            Some(set),
            corners.into_iter(),
        ))
    }

    fn tiles(&mut self, art: &Art, depth: f32) -> Result<Option<Handle<Node>>, String> {
        let (layer, tile) = (art.layer, self.map.tile);
        let id = format!("layer {}", layer.id);
        let own = SceneNodeId(self.ids.of("node", &id));
        let earlier = self.earlier.and_then(|graph| {
            sheet_of(
                graph.linear_iter().find(|it| it.instance_id() == own)?,
                tile,
            )
        });
        let mut sheet = earlier.unwrap_or_else(|| Sheet::new(tile));
        let cut = sheet.cut(self.map, &art.stamps);
        let cut =
            cut.map_err(|cause| format!("the layer \"{}\" is too large: {cause}", layer.name))?;
        if cut.is_trimmed {
            let name = &layer.name;
            (self.remarks).push(format!(
                "what the layer \"{name}\" has beyond the map's edge is cut off"
            ));
        }
        if sheet.count() == 0 {
            return Ok(None);
        }
        let set = self.tile_set(&id, &sheet, tile, colour(layer.tint))?;
        let top = self.map.size[1] as i32 - 1;
        let cells = cut.cells.iter().map(|&([column, row], number)| {
            let (x, y) = (column as i32, top - row as i32);
            (Cell { x, y }, tile_at(sheet.place_of(number)))
        });
        Ok(Some(self.tile_map(
            (&id, &layer.name),
            depth,
            Some(set),
            cells,
        )))
    }

    fn sprite(
        &mut self,
        (id, name): (&str, &str),
        sprite: &Sprite,
        depth: f32,
        look: (MaterialResource, Color),
    ) -> Handle<Node> {
        let (across, down) = (self.frame.way(sprite.across), self.frame.way(sprite.down));
        let middle = self.frame.in_level(sprite.corner) + (across + down) / 2.0;
        let turn =
            UnitQuaternion::from_axis_angle(&Vector3::z_axis(), (-down.x).atan2(-down.y) + 0.0);
        let transform = (TransformBuilder::new().with_local_rotation(turn))
            .with_local_position((self.origin + mirror(middle)).push(depth))
            .with_local_scale(Vector3::new(across.norm(), down.norm(), 1.0));
        let node = RectangleBuilder::new(base(name, transform))
            .with_material(look.0)
            .with_color(look.1)
            .with_flip_x(across.perp(&down) > 0.0)
            .with_uv_rect(Rect::new(0.0, 0.0, sprite.repeats[0], sprite.repeats[1]))
            .build_node();
        self.add(id, node)
    }

    fn background(&mut self, paper: Rgba<u8>) -> Result<Handle<Node>, String> {
        let [width, height] = [0, 1].map(|at| self.map.size[at] as f32 * self.map.tile[at] as f32);
        let sprite = Sprite {
            picture: Arc::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))),
            corner: [0.0; 2],
            across: [width, 0.0],
            down: [0.0, height],
            repeats: [1.0; 2],
        };
        let material = self.material("paper", Material::standard_2d(), &sprite.picture)?;
        let depth = BEHIND[0] + STEPS[0];
        Ok(self.sprite(
            ("paper", "Background colour"),
            &sprite,
            depth,
            (material, colour(paper)),
        ))
    }

    /// Gives a node for each layer's tiles and one for its other pictures, the furthest first.
    pub fn layers(&mut self, layers: &[Art]) -> Result<Vec<Handle<Node>>, String> {
        let paper = self.map.background.map(|it| self.background(it));
        let mut nodes = Vec::from_iter(paper.transpose()?);
        let is_in_front = |it: &Art| {
            it.layer
                .other_names
                .iter()
                .chain([&it.layer.name])
                .any(|it| is_foreground(it))
        };
        let first = layers.iter().skip(1).position(is_in_front);
        let (behind, in_front) = layers.split_at(first.map_or(layers.len(), |it| it + 1));
        let mut materials = HashMap::new();
        for (layers, [far, near]) in [(behind, BEHIND), (in_front, IN_FRONT)] {
            let step = STEPS[0].min((far - near) / layers.len() as f32);
            for (nth, art) in layers.iter().enumerate() {
                let depth = far - step * nth as f32;
                let own = [
                    self.tiles(art, depth)?,
                    self.sprites(art, [depth, step], &mut materials)?,
                ];
                for node in own.into_iter().flatten() {
                    self.graph[node].set_visibility(art.layer.is_visible);
                    nodes.push(node);
                }
            }
        }
        Ok(nodes)
    }

    fn sprites(
        &mut self,
        art: &Art,
        [depth, room]: [f32; 2],
        materials: &mut HashMap<*const RgbaImage, MaterialResource>,
    ) -> Result<Option<Handle<Node>>, String> {
        if art.sprites.is_empty() {
            return Ok(None);
        }
        let layer = art.layer;
        let mut nodes = Vec::new();
        let step = STEPS[1].min(room / (art.sprites.len() + 1) as f32);
        for (nth, &(id, name, sprite)) in (1..).zip(&art.sprites) {
            let material = match materials.get(&Arc::as_ptr(&sprite.picture)) {
                Some(known) => known.clone(),
                None => {
                    let (picture, size) = (&sprite.picture, sprite.picture.dimensions());
                    let id = format!("{size:?} {}", xxh3_128(picture.as_raw()));
                    self.material(&id, Material::standard_2d(), picture)?
                }
            };
            materials.insert(Arc::as_ptr(&sprite.picture), material.clone());
            let id = format!("picture {id} in {}", layer.id);
            let look = (material, colour(layer.tint));
            nodes.push(self.sprite((&id, name), sprite, depth - step * nth as f32, look));
        }
        let id = format!("pictures {}", layer.id);
        Ok(Some(self.group((&id, &layer.name), nodes)))
    }
}
