//! The keys that are read. Any that some version of LDtk does not write may be absent.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

/// Whole numbers up to this are exact as `f32`, and sums of a few fit an `i32`.
const MAX_NUMBER: f64 = 16_000_000.0;

/// A place, a size or a factor that is safe to reckon with.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub f32);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number.abs() <= MAX_NUMBER {
            true => Ok(Self(number as f32)),
            false => Err(format!("a number is over the limit of {MAX_NUMBER}")),
        }
    }
}

pub fn plain<const N: usize>(numbers: [Number; N]) -> [f32; N] {
    numbers.map(|it| it.0)
}

/// An opacity that is not given is full.
pub fn alpha(opacity: Option<Number>) -> u8 {
    opacity.map_or(u8::MAX, |it| (it.0 * 255.0).round() as u8)
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, String> {
    serde_json::from_slice(rules::files::without_bom(bytes))
        .map_err(|error| format!("it cannot be read as an LDtk {what} ({error})"))
}

/// Takes `null` for an empty list.
fn list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(from: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
pub struct Project {
    pub defs: Defs,
    pub default_grid_size: Option<u32>,
    #[serde(default, deserialize_with = "list")]
    pub levels: Vec<Level>,
    #[serde(default, deserialize_with = "list")]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Defs {
    pub layers: Vec<LayerDef>,
    pub entities: Vec<EntityDef>,
    pub tilesets: Vec<TileSetDef>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDef {
    pub uid: i64,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_values: Vec<GridValue>,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_values_groups: Vec<GridGroup>,
    #[serde(default, deserialize_with = "list")]
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i64>,
    #[serde(default, deserialize_with = "list")]
    pub ui_filter_tags: Vec<String>,
    #[serde(default)]
    pub parallax_factor_x: Number,
    #[serde(default)]
    pub parallax_factor_y: Number,
    #[serde(default)]
    pub tile_pivot_x: Number,
    #[serde(default)]
    pub tile_pivot_y: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridValue {
    pub value: i32,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct GridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleGroup {
    pub active: Option<bool>,
    #[serde(default)]
    pub is_optional: bool,
    #[serde(default)]
    pub rules: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDef {
    pub uid: i64,
    #[serde(default, deserialize_with = "list")]
    pub tags: Vec<String>,
    pub tile_render_mode: Option<String>,
    pub tile_opacity: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileSetDef {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub embed_atlas: Option<String>,
    pub tile_grid_size: u32,
    #[serde(default, deserialize_with = "list")]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default, deserialize_with = "list")]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub uid: i64,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub colour: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: Option<Number>,
    pub bg_pivot_y: Option<Number>,
    #[serde(rename = "__bgPos")]
    pub placing: Option<Placing>,
    pub external_rel_path: Option<String>,
    /// The nearest first.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default, deserialize_with = "list")]
    pub field_instances: Vec<Field>,
    #[serde(rename = "__neighbours", default, deserialize_with = "list")]
    pub neighbours: Vec<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Placing {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub layer_def_uid: i64,
    #[serde(rename = "__gridSize")]
    pub grid: u32,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Number>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tile_set: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_csv: Vec<i32>,
    pub auto_layer_tiles: Option<Vec<Tile>>,
    #[serde(default, deserialize_with = "list")]
    pub grid_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "list")]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    pub fn offset(&self) -> [f32; 2] {
        plain([self.offset_x, self.offset_y])
    }

    pub fn auto_tiles(&self) -> &[Tile] {
        self.auto_layer_tiles.as_deref().unwrap_or_default()
    }

    /// Each that is not empty, after its cell's index.
    pub fn values(&self) -> impl Iterator<Item = (u32, i32)> {
        ((0..).zip(self.int_grid_csv.iter().copied())).filter(|&(_, value)| value > 0)
    }
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [Number; 2],
    pub src: [Number; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: Option<i32>,
    #[serde(rename = "a")]
    pub opacity: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    pub iid: Option<String>,
    pub def_uid: i64,
    pub px: [Number; 2],
    pub width: Number,
    pub height: Number,
    #[serde(rename = "__pivot", default)]
    pub pivot: [Number; 2],
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default, deserialize_with = "list")]
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Option<i64>,
    x: Number,
    y: Number,
    w: Number,
    h: Number,
    /// In place of those four before LDtk 1.0.
    src_rect: Option<[Number; 4]>,
}

impl TileRect {
    pub fn rect(&self) -> [f32; 4] {
        plain(self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]))
    }
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: serde_json::Value,
}
