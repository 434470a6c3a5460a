//! A project's definitions, ready to be looked up.

use super::json::{self, plain};
use super::limits::Limits;
use crate::Tag;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Each by its uid.
pub struct Defs {
    pub layers: HashMap<i64, LayerDef>,
    pub entities: HashMap<i64, json::EntityDef>,
    pub tile_sets: HashMap<i64, TileSet>,
    pub grid: u32,
}

pub struct LayerDef {
    /// Of the values that have a name.
    pub values: HashMap<i32, Arc<Tag>>,
    /// The values whose names sound solid.
    pub walls: HashSet<i32>,
    pub tags: Vec<String>,
    pub has_parallax: bool,
    /// The layer whose values its rules look at, if it has rules that always apply.
    pub rules_source: Option<i64>,
    pub tile_pivot: [f32; 2],
}

pub struct TileSet {
    pub name: String,
    pub path: Option<String>,
    /// Whether it is LDtk's own, which is not on disk.
    pub is_embedded: bool,
    pub grid: u32,
    pub tags: HashMap<i32, Arc<Tag>>,
    pub with_custom_data: HashSet<i32>,
}

impl Defs {
    pub fn new(defs: json::Defs, grid: Option<u32>, limits: &mut Limits) -> Result<Self, String> {
        Ok(Self {
            layers: (defs.layers.into_iter())
                .map(|it| Ok((it.uid, layer(it, limits)?)))
                .collect::<Result<_, String>>()?,
            entities: (defs.entities.into_iter().map(|it| (it.uid, it))).collect(),
            tile_sets: (defs.tilesets.into_iter())
                .map(|it| Ok((it.uid, tile_set(it, limits)?)))
                .collect::<Result<_, String>>()?,
            grid: grid.unwrap_or(16),
        })
    }
}

pub fn tag(names: Vec<String>) -> Arc<Tag> {
    Arc::new(Tag {
        names,
        ..Tag::default()
    })
}

pub fn sounds_solid(name: &str) -> bool {
    const WORDS: [&str; 8] = [
        "wall", "solid", "colli", "block", "ground", "terrain", "platform", "obstacle",
    ];
    let name = name.to_lowercase();
    WORDS.iter().any(|it| name.contains(it))
        && !name.contains("background")
        && !name.contains("foreground")
}

fn layer(def: json::LayerDef, limits: &mut Limits) -> Result<LayerDef, String> {
    let groups: HashMap<i64, String> = (def.int_grid_values_groups.into_iter())
        .filter_map(|it| Some((it.uid, it.identifier?)))
        .collect();
    let mut values: HashMap<i32, Arc<Tag>> = HashMap::new();
    let mut walls: HashSet<i32> = HashSet::new();
    for value in def.int_grid_values {
        let Some(name) = value.identifier.filter(|it| !it.is_empty()) else {
            continue;
        };
        let mut names = vec![name];
        let group = value.group_uid.and_then(|it| groups.get(&it));
        if let Some(group) = group.filter(|it| !it.is_empty()) {
            names.push(limits.copy(group)?);
        }
        if names.iter().any(|it| sounds_solid(it)) {
            walls.insert(value.value);
        }
        values.insert(value.value, tag(names));
    }
    let has_rules = (def.auto_rule_groups.iter())
        .any(|it| it.active != Some(false) && !it.is_optional && !it.rules.is_empty());
    Ok(LayerDef {
        values,
        walls,
        tags: def.ui_filter_tags,
        has_parallax: plain([def.parallax_factor_x, def.parallax_factor_y]) != [0.0; 2],
        rules_source: has_rules.then(|| def.auto_source_layer_def_uid.unwrap_or(def.uid)),
        tile_pivot: plain([def.tile_pivot_x, def.tile_pivot_y]).map(|it| it.clamp(0.0, 1.0)),
    })
}

fn tile_set(def: json::TileSetDef, limits: &mut Limits) -> Result<TileSet, String> {
    let mut names: HashMap<i32, Vec<String>> = HashMap::new();
    for tag in &def.enum_tags {
        for &id in &tag.tile_ids {
            let name = limits.copy(&tag.enum_value_id)?;
            names.entry(id).or_default().push(name);
        }
    }
    Ok(TileSet {
        name: def.identifier,
        path: def.rel_path,
        is_embedded: def.embed_atlas.is_some(),
        grid: def.tile_grid_size,
        tags: (names.into_iter().map(|(id, names)| (id, tag(names)))).collect(),
        with_custom_data: def.custom_data.iter().map(|it| it.tile_id).collect(),
    })
}
