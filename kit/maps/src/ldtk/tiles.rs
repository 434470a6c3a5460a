//! A layer's grid values and tiles.

use super::defs::{Defs, TileSet, tag};
use super::json::{self, plain};
use super::level::check_grid;
use super::pictures::Cut;
use super::{Reader, remarks::quoted};
use crate::{Area, Picture, Place, Stamp, Tag, Tile};
use std::array::from_fn;
use std::collections::HashSet;
use std::sync::Arc;

impl Reader<'_> {
    pub(super) fn tiles(&mut self, layer: &json::Layer) -> Result<Vec<Tile>, String> {
        let drawn = layer.auto_tiles().len() + layer.grid_tiles.len();
        let count = layer.values().count() + drawn;
        self.limits.tiles.take(count)?;
        self.has_auto_tiles |= !layer.auto_tiles().is_empty();
        let mut tiles: Vec<Tile> = Vec::with_capacity(count);
        for (index, value) in layer.values() {
            let place = [index % layer.columns, index / layer.columns];
            tiles.push(Tile {
                area: cell(layer, place.map(|it| it as f32)),
                stamp: None,
                tag: Some(self.value_tag(layer, value)?),
            });
        }
        if drawn > 0 {
            self.add_drawn(layer, &mut tiles)?;
        }
        Ok(tiles)
    }

    fn value_tag(&mut self, layer: &json::Layer, value: i32) -> Result<Arc<Tag>, String> {
        let def = self.defs.layers.get(&layer.layer_def_uid);
        let named = def.and_then(|it| it.values.get(&value));
        if let Some(known) = named.or_else(|| self.numbers.get(&value)) {
            return Ok(known.clone());
        }
        let tag = tag(vec![self.limits.copy(&value.to_string())?]);
        self.numbers.insert(value, tag.clone());
        Ok(tag)
    }

    /// A tile that has no picture is still given, since its place may matter to play.
    fn add_drawn(&mut self, layer: &json::Layer, tiles: &mut Vec<Tile>) -> Result<(), String> {
        let (defs, name) = (self.defs, quoted(&layer.name));
        let set = layer.tile_set.and_then(|it| defs.tile_sets.get(&it));
        let sheet = match layer.tile_set.zip(set) {
            Some((uid, set)) if !set.is_embedded => {
                check_grid(set.grid, &format!("the tile set {}", quoted(&set.name)))?;
                self.sheet(uid, set)
            }
            Some(_) => {
                self.remarks.say(format!(
                    "the layer {name} uses LDtk's own icons; its tiles are not drawn"
                ));
                None
            }
            None => {
                self.remarks.say(format!(
                    "the layer {name} has no tile set; its tiles are not drawn"
                ));
                None
            }
        };
        let pivot = (defs.layers.get(&layer.layer_def_uid)).map_or([0.0; 2], |it| it.tile_pivot);
        // The places of tiles that rules made have the pivot counted in.
        let by_rules = layer.auto_tiles().iter().map(|it| (it, [0.0; 2]));
        let by_hand = layer.grid_tiles.iter().map(|it| (it, pivot));
        let mut has_custom_data = false;
        for (tile, pivot) in by_rules.chain(by_hand) {
            let stamp = (sheet.as_ref().zip(set))
                .map(|(sheet, set)| self.stamp(layer, tile, pivot, set, sheet))
                .transpose()
                .map_err(|cause| {
                    format!("a tile of the layer {name} cannot be cut out: {cause}")
                })?;
            let known = set.zip(tile.id);
            has_custom_data |= known.is_some_and(|(set, id)| set.with_custom_data.contains(&id));
            // Rules may nudge a tile off the grid. It is then on the cell that it covers most.
            let place = plain(tile.px).map(|it| (it / layer.grid as f32 - 0.5).ceil());
            tiles.push(Tile {
                area: cell(layer, place),
                stamp,
                tag: known.and_then(|(set, id)| set.tags.get(&id).cloned()),
            });
        }
        if has_custom_data {
            self.remarks.say(format!(
                "tiles of the layer {name} have custom data; it is left out"
            ));
        }
        Ok(())
    }

    fn stamp(
        &mut self,
        layer: &json::Layer,
        tile: &json::Tile,
        pivot: [f32; 2],
        set: &TileSet,
        sheet: &Picture,
    ) -> Result<Stamp, String> {
        let ([x, y], size) = (plain(tile.src), set.grid as f32);
        let cut = Cut {
            flips: [tile.flips & 1 != 0, tile.flips & 2 != 0],
            alpha: json::alpha(tile.opacity),
            ..Cut::new([x, y, size, size])
        };
        // A tile of another size than its cell is flipped about the cell's middle.
        let corner = from_fn(|axis| {
            let pivot = match cut.flips[axis] {
                true => 1.0 - pivot[axis],
                false => pivot[axis],
            };
            let inset = pivot * (layer.grid as f32 - size);
            (layer.offset()[axis] + tile.px[axis].0 + inset).round() as i32
        });
        let picture = self.cut(sheet, cut)?;
        Ok(Stamp { picture, corner })
    }
}

fn cell(layer: &json::Layer, place: Place) -> Area {
    let (offset, grid) = (layer.offset(), layer.grid as f32);
    Area {
        corner: from_fn(|axis| offset[axis] + place[axis] * grid),
        size: [grid; 2],
    }
}

/// A remark for each layer whose rules have values to work on, in case no tiles were saved.
pub fn unsaved(level: &json::Level, defs: &Defs) -> Vec<String> {
    let layers = || level.layer_instances.iter().flatten();
    let filled = layers().filter(|it| it.values().next().is_some());
    let filled: HashSet<i64> = filled.map(|it| it.layer_def_uid).collect();
    let has_work = |layer: &&json::Layer| {
        let source = (defs.layers.get(&layer.layer_def_uid)).and_then(|it| it.rules_source);
        layer.tile_set.is_some() && source.is_some_and(|it| filled.contains(&it))
    };
    let remark = |layer: &json::Layer| {
        format!(
            "the layer {} has rules, but the project was saved without auto-layer tiles; they are not drawn",
            quoted(&layer.name)
        )
    };
    layers().filter(has_work).map(remark).collect()
}
