//! Objects, with their shapes turned and placed.

use super::tiles::{Tiles, fit};
use super::{Reading, fields};
use crate::{Area, Field, Object, Picture, Place, Shape, Sprite, Value};
use std::f32::consts::FRAC_PI_2;
use tiled::{ObjectAlignment, ObjectShape, ObjectTile};

/// How many straight lines stand for a quarter of an ellipse.
const QUARTER_STEPS: usize = 8;

/// An object's own axes on the map.
struct Pose {
    origin: Place,
    sine: f32,
    cosine: f32,
}

impl Pose {
    fn new(origin: Place, degrees: f32) -> Self {
        let (mut sine, mut cosine) = degrees.to_radians().sin_cos();
        // Quarter turns must land on whole pixels.
        if degrees % 90.0 == 0.0 {
            (sine, cosine) = (sine.round(), cosine.round());
        }
        Self {
            origin,
            sine,
            cosine,
        }
    }

    fn turn(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [
            x * self.cosine - y * self.sine,
            x * self.sine + y * self.cosine,
        ]
    }

    fn place(&self, point: [f32; 2]) -> Place {
        let [x, y] = self.turn(point);
        [self.origin[0] + x, self.origin[1] + y]
    }
}

pub fn convert(
    object: tiled::Object,
    id: String,
    offset: [f32; 2],
    tiles: &mut Tiles,
    reading: &mut Reading,
) -> Result<Object, String> {
    let pose = Pose::new(
        [object.x + offset[0], object.y + offset[1]],
        object.rotation,
    );
    let mut size = size_of(&object.shape);
    let mut corner: Place = [0.0; 2];
    let mut sprite: Option<Sprite> = None;
    if let Some(tile) = object.get_tile() {
        let set = tile.get_tileset();
        let picture = tiles.shown(set, tile.id(), reading)?;
        let own: [u32; 2] = (picture.as_ref()).map_or([set.tile_width, set.tile_height], |it| {
            it.dimensions().into()
        });
        size = [0, 1].map(|it| {
            if size[it] == 0.0 {
                own[it] as f32
            } else {
                size[it]
            }
        });
        let anchor = anchor(set.object_alignment);
        corner = [0, 1].map(|it| -anchor[it] * size[it]);
        let picture = picture.filter(|_| object.visible);
        sprite = picture.map(|it| self::sprite(it, &tile, Area { corner, size }, &pose));
    }
    let (mut area, mut shape) = shape(&object.shape, Area { corner, size }, &pose);
    let tile = object.get_tile().and_then(|it| it.get_tile());
    let solid = (tile.as_ref().zip(sprite.as_ref())).and_then(|(tile, it)| solid_part(tile, it));
    let is_solid = solid.is_some();
    if let Some(corners) = solid {
        (area, shape) = (around(&corners), Shape::Outline(corners));
    }
    let tile_class = tile.as_ref().map_or("", |it| &it.user_type);
    reading.allow_text(tile_class.len())?;
    let mut names: Vec<String> = Vec::new();
    for name in [&object.user_type, tile_class, &object.name] {
        if !name.is_empty() && !names.iter().any(|it| it == name) {
            names.push(name.into());
        }
    }
    let inherited = tile.iter().map(|it| &it.properties);
    let mut fields = fields::merge(inherited.chain([&object.properties]), reading)?;
    fields.extend(is_solid.then(|| Field {
        name: "solid".into(),
        value: Value::Bool(true),
    }));
    Ok(Object {
        id,
        names,
        area,
        shape,
        sprite,
        fields,
    })
}

/// The corners of the rectangle around a tile's collision shapes, as a sprite shows them.
fn solid_part(tile: &tiled::Tile, sprite: &Sprite) -> Option<Vec<Place>> {
    const MOST_SHAPES: usize = 16;
    let shapes = tile
        .collision
        .as_ref()?
        .object_data()
        .iter()
        .take(MOST_SHAPES);
    let ends = Vec::from_iter(shapes.flat_map(|it| {
        let room = Area {
            corner: [0.0; 2],
            size: size_of(&it.shape),
        };
        let (Area { corner, size }, _) =
            shape(&it.shape, room, &Pose::new([it.x, it.y], it.rotation));
        [corner, [corner[0] + size[0], corner[1] + size[1]]]
    }));
    let (Area { corner, size }, (width, height)) = (around(&ends), sprite.picture.dimensions());
    let placed = |[right, down]: [f32; 2]| {
        let x = (corner[0] + right * size[0]) / width as f32;
        let y = (corner[1] + down * size[1]) / height as f32;
        [0, 1].map(|at| sprite.corner[at] + x * sprite.across[at] + y * sprite.down[at])
    };
    (!ends.is_empty()).then(|| {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(placed)
            .into()
    })
}

fn size_of(shape: &ObjectShape) -> [f32; 2] {
    match *shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => [width, height],
        _ => [0.0; 2],
    }
}

/// Where a tile object's place is in it, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

fn sprite(picture: Picture, tile: &ObjectTile, room: Area, pose: &Pose) -> Sprite {
    let (shift, [width, height]) = fit(tile.get_tileset(), &picture, room.size);
    let mut middle = [0, 1].map(|it| room.corner[it] + room.size[it] / 2.0 + shift[it]);
    let mut sides = [[width, 0.0], [0.0, height]];
    if tile.flip_d {
        sides = [[0.0, width], [height, 0.0]];
        middle = middle.map(|it| it + (room.size[1] - room.size[0]) / 2.0);
    }
    let signs = [tile.flip_h, tile.flip_v].map(|it| if it { -1.0 } else { 1.0 });
    let [across, down] = sides.map(|[x, y]| [x * signs[0], y * signs[1]]);
    Sprite {
        picture,
        corner: pose.place([0, 1].map(|it| middle[it] - (across[it] + down[it]) / 2.0)),
        across: pose.turn(across),
        down: pose.turn(down),
        repeats: [1.0; 2],
    }
}

fn shape(shape: &ObjectShape, room: Area, pose: &Pose) -> (Area, Shape) {
    let (
        Area {
            corner: [left, top],
            size,
        },
        is_upright,
    ) = (room, pose.sine * pose.cosine == 0.0);
    let [right, bottom] = [left + size[0], top + size[1]];
    type Make = fn(Vec<Place>) -> Shape;
    let (points, make): (Vec<Place>, Make) = match shape {
        ObjectShape::Polygon { points } => {
            (points.iter().map(|&it| it.into()).collect(), Shape::Outline)
        }
        ObjectShape::Polyline { points } => {
            (points.iter().map(|&it| it.into()).collect(), Shape::Line)
        }
        _ if size == [0.0; 2] => (vec![[0.0; 2]], |_| Shape::Box),
        ObjectShape::Ellipse { .. } => (rounded(size, size.map(|it| it / 2.0)), Shape::Outline),
        ObjectShape::Capsule { .. } => (
            rounded(size, [size[0].min(size[1]) / 2.0; 2]),
            Shape::Outline,
        ),
        _ if is_upright => (vec![[left, top], [right, bottom]], |_| Shape::Box),
        _ => (
            vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            Shape::Outline,
        ),
    };
    let points = Vec::from_iter(points.into_iter().map(|it| pose.place(it)));
    (around(&points), make(points))
}

fn around(points: &[Place]) -> Area {
    let end = |pick: fn(f32, f32) -> f32| {
        [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0))
    };
    let (corner, far) = (end(f32::min), end(f32::max));
    let size = [far[0] - corner[0], far[1] - corner[1]];
    Area { corner, size }
}

/// The outline of a rectangle whose corners are quarters of an ellipse with these radii.
fn rounded([width, height]: [f32; 2], [across, down]: [f32; 2]) -> Vec<Place> {
    let (right, bottom) = (width - across, height - down);
    let centres = [
        [right, bottom],
        [across, bottom],
        [across, down],
        [right, down],
    ];
    let mut points: Vec<Place> = Vec::new();
    for (quarter, [x, y]) in centres.into_iter().enumerate() {
        let pose = Pose::new([0.0; 2], 90.0 * quarter as f32);
        for step in 0..=QUARTER_STEPS {
            let (sine, cosine) = (FRAC_PI_2 * step as f32 / QUARTER_STEPS as f32).sin_cos();
            let way = pose.turn([cosine.max(0.0), sine]);
            points.push([x + way[0] * across, y + way[1] * down]);
        }
    }
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}
