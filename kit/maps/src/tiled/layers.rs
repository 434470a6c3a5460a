//! Layers, with what their groups say of them counted in.

use super::cells::{Cells, Frame};
use super::tiles::Tiles;
use super::{Reading, fields, objects, rgba};
use crate::{Area, Layer, Object, Sprite, Stamp, Tile};
use image::Rgba;
use std::collections::{HashMap, HashSet};
use tiled::{DrawOrder, ImageLayer, LayerType, ObjectLayer, ObjectShape, RenderOrder};

pub fn convert(
    map: &tiled::Map,
    cells: Cells,
    frame: Frame,
    reading: &mut Reading,
) -> Result<Vec<Layer>, String> {
    let mut walk = Walk {
        map,
        cells,
        frame,
        reading,
        tiles: Tiles::default(),
        layer_ids: Ids::default(),
        object_ids: Ids::default(),
        layers: Vec::new(),
    };
    // Even those that no cell uses are among the map's files.
    for image in map.tilesets().iter().filter_map(|it| it.image.as_ref()) {
        walk.tiles.sheet(image, walk.reading)?;
    }
    map.layers().try_for_each(|it| walk.visit(it, &[]))?;
    Ok(walk.layers)
}

/// Old maps have no ids, and maps from other tools may repeat them.
#[derive(Default)]
struct Ids {
    taken: HashSet<u32>,
    namesakes: HashMap<String, usize>,
}

impl Ids {
    fn unique(&mut self, id: u32, name: &str) -> String {
        if id != 0 && self.taken.insert(id) {
            return id.to_string();
        }
        let count = self.namesakes.entry(name.into()).or_default();
        *count += 1;
        format!("{name}#{count}")
    }
}

struct Walk<'a, 'b> {
    map: &'a tiled::Map,
    cells: Cells,
    frame: Frame,
    reading: &'a mut Reading<'b>,
    tiles: Tiles,
    layer_ids: Ids,
    object_ids: Ids,
    layers: Vec<Layer>,
}

impl<'a> Walk<'a, '_> {
    fn grid(&self) -> [u32; 2] {
        [self.map.tile_width, self.map.tile_height]
    }

    /// Its groups are the outermost first.
    fn visit(
        &mut self,
        layer: tiled::Layer<'a>,
        groups: &[tiled::Layer<'a>],
    ) -> Result<(), String> {
        let chain = [groups, &[layer]].concat();
        if layer.parallax_x != 1.0 || layer.parallax_y != 1.0 {
            self.remark(
                &layer.name,
                "scrolls at its own speed; here it stays with the level",
            );
        }
        if layer.blend_mode != "normal" {
            let mode = &layer.blend_mode;
            let what = format!("has the blend mode \"{mode}\"; here it is drawn normally");
            self.remark(&layer.name, &what);
        }
        if let LayerType::Group(group) = layer.layer_type() {
            return group.layers().try_for_each(|it| self.visit(it, &chain));
        }
        (self.reading).allow_text(groups.iter().map(|it| it.name.len()).sum())?;
        let names = [&layer.user_type]
            .into_iter()
            .chain(groups.iter().rev().map(|it| &it.name));
        let mut made = Layer {
            id: self.layer_ids.unique(layer.id(), &layer.name),
            name: layer.name.clone(),
            other_names: names.filter(|it| !it.is_empty()).cloned().collect(),
            is_visible: chain.iter().all(|it| it.visible),
            tint: tint(&chain),
            fields: fields::merge(chain.iter().map(|it| &it.properties), self.reading)?,
            is_grid: false,
            backdrop: None,
            tiles: Vec::new(),
            objects: Vec::new(),
        };
        let offset: [f32; 2] = [0, 1].map(|axis| {
            chain
                .iter()
                .map(|it| [it.offset_x, it.offset_y][axis])
                .sum()
        });
        let origin =
            [0, 1].map(|it| offset[it] - self.frame.corner[it] as f32 * self.grid()[it] as f32);
        match layer.layer_type() {
            LayerType::Tiles(_) => made.tiles = self.tiles(offset)?,
            LayerType::Objects(it) => made.objects = self.objects(it, &layer.name, origin)?,
            LayerType::Image(it) => made.backdrop = self.backdrop(it, origin)?,
            LayerType::Group(_) => {}
        }
        self.layers.push(made);
        Ok(())
    }

    fn remark(&mut self, layer: &str, what: &str) {
        self.reading.remark(format!("the layer \"{layer}\" {what}"));
    }

    fn tiles(&mut self, offset: [f32; 2]) -> Result<Vec<Tile>, String> {
        let mut cells = self.cells.layers.pop_front().unwrap_or_default();
        let [across, down]: [i32; 2] = match self.map.render_order {
            RenderOrder::RightDown => [1, 1],
            RenderOrder::RightUp => [1, -1],
            RenderOrder::LeftDown => [-1, 1],
            RenderOrder::LeftUp => [-1, -1],
        };
        cells.sort_by_key(|it| (it.at[1] * down, it.at[0] * across));
        let grid = self.grid();
        let size = grid.map(|it| it as f32);
        let mut tiles: Vec<Tile> = Vec::with_capacity(cells.len());
        for cell in cells {
            let set = (self.map.tilesets().get(cell.set)).ok_or("a tile is in no tile set")?;
            let look = self
                .tiles
                .look(set, cell.id, cell.flips, grid, self.reading)?;
            let corner = [0, 1]
                .map(|it| (cell.at[it] - self.frame.corner[it]) as f32 * size[it] + offset[it]);
            let foot = [corner[0], corner[1] + size[1]].map(|it| (it + 0.5).floor() as i32);
            tiles.push(Tile {
                area: Area { corner, size },
                stamp: look.stamp.map(|stamp| Stamp {
                    corner: [0, 1].map(|it| foot[it].saturating_add(stamp.corner[it])),
                    ..stamp
                }),
                tag: look.tag,
            });
        }
        Ok(tiles)
    }

    fn objects(
        &mut self,
        layer: ObjectLayer,
        name: &str,
        origin: [f32; 2],
    ) -> Result<Vec<Object>, String> {
        if (layer.objects()).any(|it| matches!(it.shape, ObjectShape::Text { .. })) {
            self.remark(name, "has text objects; here they are boxes with no text");
        }
        if layer.objects().any(|it| it.opacity != 1.0) {
            self.remark(
                name,
                "has objects with an opacity of their own; here they have the layer's",
            );
        }
        let mut all: Vec<(String, tiled::Object)> = (layer.objects())
            .map(|it| (self.object_ids.unique(it.id(), &it.name), it))
            .collect();
        if layer.draw_order == DrawOrder::TopDown {
            all.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
        }
        (all.into_iter())
            .map(|(id, it)| objects::convert(it, id, origin, &mut self.tiles, self.reading))
            .collect()
    }

    fn backdrop(
        &mut self,
        layer: ImageLayer,
        mut corner: [f32; 2],
    ) -> Result<Option<Sprite>, String> {
        let sheet = (layer.image.as_ref()).map(|it| self.tiles.sheet(it, self.reading));
        let Some(picture) = sheet.transpose()?.flatten() else {
            return Ok(None);
        };
        let own = [picture.width(), picture.height()].map(|it| it as f32);
        let mut size = own;
        for axis in (0..2).filter(|it| [layer.repeat_x, layer.repeat_y][*it]) {
            // It starts at or before the map's edge, so that the pattern stays where it was.
            corner[axis] = 0.0 - (-corner[axis]).rem_euclid(own[axis]);
            size[axis] = self.frame.size[axis] as f32 * self.grid()[axis] as f32 - corner[axis];
        }
        Ok(Some(Sprite {
            picture,
            corner,
            across: [size[0], 0.0],
            down: [0.0, size[1]],
            repeats: [size[0] / own[0], size[1] / own[1]],
        }))
    }
}

fn tint(chain: &[tiled::Layer]) -> Rgba<u8> {
    let mut shares: [f32; 4] = [1.0; 4];
    for layer in chain {
        let colour = layer.tint_color.map_or([255; 4], |it| rgba(it).0);
        shares = [0, 1, 2, 3].map(|it| shares[it] * f32::from(colour[it]) / 255.0);
        shares[3] *= layer.opacity.clamp(0.0, 1.0);
    }
    // Qt counts opacity in 256ths, and rounds down both then and on the way to 255ths.
    let alpha = ((shares[3] * 256.0) as u32 * 255) >> 8;
    let [red, green, blue, _] = shares.map(|it| (it * 255.0).round() as u8);
    Rgba([red, green, blue, alpha as u8])
}
