//! A level's size and its layers.

use super::defs::{Defs, sounds_solid};
use super::remarks::quoted;
use super::{Ids, Reader, json};
use crate::{Layer, Map};
use image::Rgba;
use rules::grid::MAX_CELLS;

impl Reader<'_> {
    pub(super) fn level(&mut self, level: &json::Level) -> Result<Map, String> {
        let saved = (level.layer_instances.as_ref()).ok_or("the layers are missing")?;
        self.limits.layers.take(saved.len())?;
        saved.iter().try_for_each(check)?;
        let grid = grid_for_play(saved, self.defs);
        let size = size_in_tiles(level, grid)?;
        let mut layers: Vec<Layer> = Vec::new();
        if let Some(backdrop) = self.backdrop(level)? {
            let mut layer = empty_layer("background".into(), "Background image");
            layer.backdrop = Some(backdrop);
            layers.push(layer);
        }
        let mut ids = Ids::default();
        for layer in saved.iter().rev() {
            let id = ids.unique(layer.layer_def_uid.to_string());
            layers.push(self.layer(id, layer, level.uid)?);
        }
        let fields = self.fields(&level.field_instances, grid, [0.0; 2]);
        if !level.neighbours.is_empty() {
            let remark = "the level has neighbours in its world; here it stands alone";
            self.remarks.say(remark.into());
        }
        let iid = level.iid.clone().filter(|it| !it.is_empty());
        Ok(Map {
            id: iid.unwrap_or_else(|| level.uid.to_string()),
            name: level.identifier.clone(),
            origin: [0; 2],
            size,
            tile: [grid; 2],
            background: level.colour.as_deref().and_then(|it| self.colour(it)),
            layers,
            fields,
            remarks: self.remarks.take(),
        })
    }

    fn layer(&mut self, id: String, saved: &json::Layer, level: i64) -> Result<Layer, String> {
        let mut layer = empty_layer(id, &saved.name);
        layer.is_visible = saved.visible != Some(false);
        layer.is_grid = saved.kind == "IntGrid";
        layer.tint[3] = json::alpha(saved.opacity);
        layer.tiles = self.tiles(saved)?;
        layer.objects = self.entities(saved, level)?;
        if let Some(def) = self.defs.layers.get(&saved.layer_def_uid) {
            layer.other_names = self.limits.copy_all(&def.tags)?;
            if def.has_parallax && layer.tiles.len() + layer.objects.len() > 0 {
                self.remarks.say(format!(
                    "the layer {} scrolls at its own speed; here it stays with the level",
                    quoted(&saved.name)
                ));
            }
        }
        if !["IntGrid", "Entities", "Tiles", "AutoLayer"].contains(&saved.kind.as_str()) {
            self.remarks.say(format!(
                "the layer {} is of the unknown kind {}; only its tiles and entities are kept",
                quoted(&saved.name),
                quoted(&saved.kind)
            ));
        }
        Ok(layer)
    }

    fn colour(&mut self, text: &str) -> Option<Rgba<u8>> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6);
        let Some(number) = digits.and_then(|it| u32::from_str_radix(it, 16).ok()) else {
            self.remarks.say(format!(
                "the background {} is no colour; it is left out",
                quoted(text)
            ));
            return None;
        };
        Some(Rgba(((number << 8) | 0xFF).to_be_bytes()))
    }
}

fn empty_layer(id: String, name: &str) -> Layer {
    Layer {
        id,
        name: name.into(),
        other_names: Vec::new(),
        is_visible: true,
        tint: Rgba([u8::MAX; 4]),
        fields: Vec::new(),
        is_grid: false,
        backdrop: None,
        tiles: Vec::new(),
        objects: Vec::new(),
    }
}

fn check(layer: &json::Layer) -> Result<(), String> {
    let name = quoted(&layer.name);
    check_grid(layer.grid, &format!("the layer {name}"))?;
    let cells = u64::from(layer.columns) * u64::from(layer.rows);
    let values = layer.int_grid_csv.len() as u64;
    match values == cells || (values == 0 && layer.kind != "IntGrid") {
        true => Ok(()),
        false => Err(format!(
            "the layer {name} has {values} values for {cells} cells"
        )),
    }
}

pub fn check_grid(grid: u32, owner: &str) -> Result<(), String> {
    const MAX_GRID: u32 = 16_384;
    match (1..=MAX_GRID).contains(&grid) {
        true => Ok(()),
        false => Err(format!(
            "{owner} has a grid size of {grid}, but it must be from 1 to {MAX_GRID}"
        )),
    }
}

/// How much a layer says of the size of the tiles that are played on, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// Values with other names, such as of regions, are often on a grid of their own.
    OtherValues,
    Tiles,
    /// A new IntGrid layer has one unnamed value, which is mostly used for walls.
    UnnamedValues,
    Walls,
}

fn grid_for_play(layers: &[json::Layer], defs: &Defs) -> u32 {
    let weigh = |layer: &json::Layer| {
        let def = defs.layers.get(&layer.layer_def_uid);
        let count = |test: &dyn Fn(i32) -> bool| layer.values().filter(|it| test(it.1)).count();
        let is_solid = sounds_solid(&layer.name);
        let walls = count(&|it| is_solid || def.is_some_and(|def| def.walls.contains(&it)));
        let unnamed = count(&|it| def.is_none_or(|def| !def.values.contains_key(&it)));
        let counts = [
            (Evidence::Walls, walls),
            (Evidence::UnnamedValues, unnamed),
            (
                Evidence::Tiles,
                layer.grid_tiles.len() + layer.auto_tiles().len(),
            ),
            (Evidence::OtherValues, layer.values().count()),
        ];
        let (evidence, cells) = counts.into_iter().find(|it| it.1 > 0)?;
        Some((
            evidence,
            cells as u64 * u64::from(layer.grid).pow(2),
            layer.grid,
        ))
    };
    (layers.iter().filter_map(weigh).max()).map_or(defs.grid, |(_, _, grid)| grid)
}

fn size_in_tiles(level: &json::Level, grid: u32) -> Result<[u32; 2], String> {
    check_grid(grid, "the project")?;
    let [across, down] = [level.px_wid, level.px_hei].map(|it| it.div_ceil(grid));
    match u64::from(across) * u64::from(down) {
        0 => Err("the width or the height is 0".into()),
        cells if cells > MAX_CELLS as u64 => Err(format!(
            "{across} by {down} tiles are over the limit of {MAX_CELLS}"
        )),
        _ => Ok([across, down]),
    }
}
