//! What a map holds, whichever tool made it. Places are in its pixels, counted rightwards and
//! downwards from its top left corner, with all of a layer's offsets added in.

use image::{Rgba, RgbaImage};
use std::sync::Arc;

pub type Place = [f32; 2];

/// All that show the same pixels share one.
pub type Picture = Arc<RgbaImage>;

/// A Tiled map, or one level of an LDtk project.
#[derive(Debug)]
pub struct Map {
    /// What tells it from its source's other maps, even after it is renamed.
    pub id: String,
    pub name: String,
    /// The column and row that its tool gives its top left tile. Only an infinite map has others than 0.
    pub origin: [i32; 2],
    /// In tiles across and down. Neither is 0, and there are at most [`rules::grid::MAX_CELLS`].
    pub size: [u32; 2],
    /// A tile's width and height in pixels. Neither is 0.
    pub tile: [u32; 2],
    pub background: Option<Rgba<u8>>,
    /// The furthest first. Groups are undone.
    pub layers: Vec<Layer>,
    pub fields: Vec<Field>,
    /// All that is left out, as in `the layer "Sky" scrolls at its own speed; here it stays with the level`.
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub struct Layer {
    /// Unique in its map, and the same after it is renamed or moved.
    pub id: String,
    pub name: String,
    /// Its class, and then the names of the groups that it is in, the innermost first.
    pub other_names: Vec<String>,
    /// With its groups' counted in, as is the tint.
    pub is_visible: bool,
    /// Its pictures are multiplied by this. Alpha is its opacity.
    pub tint: Rgba<u8>,
    pub fields: Vec<Field>,
    /// Whether its tiles with no picture are the values of a grid, which the others only dress.
    pub is_grid: bool,
    /// A picture behind its tiles and objects.
    pub backdrop: Option<Sprite>,
    /// In the order of drawing.
    pub tiles: Vec<Tile>,
    /// In the order of drawing.
    pub objects: Vec<Object>,
}

/// A tile, or a value of a grid. A cell may have several.
#[derive(Clone, Debug)]
pub struct Tile {
    /// The part of the map that it stands for. Its picture may be larger.
    pub area: Area,
    pub stamp: Option<Stamp>,
    pub tag: Option<Arc<Tag>>,
}

/// A picture that is drawn pixel for pixel. It is already flipped.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub picture: Picture,
    pub corner: [i32; 2],
}

/// What a tile set or a grid says of one of its tiles or values.
#[derive(Debug, Default)]
pub struct Tag {
    /// The most telling first: a class, a value's name and then its group's, or enum tags.
    pub names: Vec<String>,
    /// Whether shapes to collide with are drawn on it.
    pub has_collision: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left one.
    pub corner: Place,
    pub size: [f32; 2],
}

/// A picture on a parallelogram, so it may be stretched, turned or flipped.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub picture: Picture,
    /// Where the picture's top left corner is.
    pub corner: Place,
    /// From there to its top right corner.
    pub across: [f32; 2],
    /// From there to its bottom left corner.
    pub down: [f32; 2],
    /// How often the picture is repeated within those sides.
    pub repeats: [f32; 2],
}

/// An object or an entity.
#[derive(Debug)]
pub struct Object {
    /// Unique in its source, and the same after it is edited.
    pub id: String,
    /// The most telling first, and none empty: its class, its tile's class, its name, its tags.
    pub names: Vec<String>,
    /// The upright rectangle around it. A point has no size.
    pub area: Area,
    pub shape: Shape,
    /// What a game would draw for it. An icon that only the tool shows is none.
    pub sprite: Option<Sprite>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// All of its area.
    Box,
    /// A closed outline, such as of a polygon, an ellipse or a turned rectangle.
    Outline(Vec<Place>),
    Line(Vec<Place>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Number(f64),
    /// Also an enum's variant, a colour or a file's name.
    Text(String),
    /// An object's id.
    Link(String),
    Place(Place),
    List(Vec<Value>),
}
