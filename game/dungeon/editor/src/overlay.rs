//! The overlays of one of the dungeon's rooms.

use check::content::{Content, root_of};
use dungeon::{Drawing, RoomMarker};
use dungeon_rules::layout::{LARGEST, Mark, Purpose, fountain_at, pen_yard, ring_of};
use dungeon_rules::{Side, Tile};
use fyrox::core::color::Color;
use rules::grid::Cell;
use sim::Bounds;
use sim::declared::copy_of;
use sim::space::{Vec2, mirror};
use workshop::level::prefab::pictures_of;
use workshop::level::things::{around, spanning};
use workshop::level::{canvas::Shape, overlay::Overlay};
use workshop::widgets::colour;

const SOCKETS: Overlay = Overlay::new("Sockets", "Sockets");
const MARKERS: Overlay = Overlay::new("Markers", "Markers");
const REACH: Overlay = Overlay::new("Reach", "Reach");

pub const ALL: &[Overlay] = &[
    Overlay::GRID,
    Overlay::HIT_AREAS,
    Overlay::PATHS,
    Overlay::CAMERA,
    SOCKETS,
    MARKERS,
    REACH,
    Overlay::LAST_RUN,
];

const MURAL_HALF_WIDTH: i32 = 2;

pub fn shapes(content: Content) -> Vec<(Overlay, Shape)> {
    let Ok(drawing) = Drawing::read(content.graph, content.root) else {
        return Vec::new();
    };
    let overlays = [
        (REACH, reach(&drawing)),
        (Overlay::CAMERA, screen(&drawing)),
        (SOCKETS, sockets(&drawing)),
        (MARKERS, markers(content, &drawing)),
    ];
    let each = |(overlay, shapes): (_, Vec<_>)| shapes.into_iter().map(move |one| (overlay, one));
    overlays.into_iter().flat_map(each).collect()
}

fn way(side: Side) -> Vec2 {
    let (dx, dy) = side.step();
    mirror(Vec2::new(dx as f32, dy as f32))
}

fn covering(drawing: &Drawing, first: Cell, last: Cell) -> Bounds {
    let middles = spanning(drawing.place_of(first), drawing.place_of(last));
    spanning(middles.min.add_scalar(-0.5), middles.max.add_scalar(0.5))
}

/// Around all of its cells.
pub fn bounds(drawing: &Drawing) -> Bounds {
    let tiles = &drawing.layout.tiles;
    covering(
        drawing,
        Cell::default(),
        Cell::default().step(tiles.width() - 1, tiles.height() - 1),
    )
}

/// The line around some cells.
fn border(drawing: &Drawing, is_inside: impl Fn(Cell) -> bool, colour: Color) -> Vec<Shape> {
    let mut lines = Vec::new();
    for (cell, _) in (drawing.layout.tiles.iter()).filter(|&(cell, _)| is_inside(cell)) {
        for side in Side::ALL {
            let (out, (dx, dy)) = (way(side) / 2.0, side.step());
            let (middle, along) = (drawing.place_of(cell) + out, Vec2::new(out.y, out.x));
            if !is_inside(cell.step(dx, dy)) {
                lines.push(Shape::Line(
                    vec![middle - along, middle + along],
                    colour,
                    1.5,
                ));
            }
        }
    }
    lines
}

/// A green line runs around what can be walked to. Other floor is amber, or red under a trap.
fn reach(drawing: &Drawing) -> Vec<Shape> {
    let (layout, reached) = (&drawing.layout, drawing.layout.reached());
    if layout.tiles.width() > 2 * LARGEST.0 || layout.tiles.height() > 2 * LARGEST.1 {
        // It has a warning, and this would be slow.
        return Vec::new();
    }
    let is_reached = |cell| reached.get(cell) == Some(true);
    let tint = |(cell, tile)| {
        let colour = match tile {
            Tile::Floor(_) if layout.traps.contains(&cell) => colour::BAD,
            Tile::Floor(_) if !is_reached(cell) && !layout.solids.contains(&cell) => {
                colour::CAUTION
            }
            _ => return None,
        };
        let bounds = covering(drawing, cell, cell);
        Some(Shape::Fill(bounds, colour.with_new_alpha(45)))
    };
    let mut shapes: Vec<_> = layout.tiles.iter().filter_map(tint).collect();
    shapes.extend(border(drawing, is_reached, colour::GOOD));
    shapes
}

/// The game centres a room in what the screen shows between the HUD's two bars.
fn screen(drawing: &Drawing) -> Vec<Shape> {
    let tiles = &drawing.layout.tiles;
    let Bounds { min, max } = bounds(drawing);
    let centre = (min + max) / 2.0;
    let half = Vec2::new(LARGEST.0 as f32, LARGEST.1 as f32) / 2.0;
    let text = format!(
        "{} by {} of the screen's {} by {}",
        tiles.width(),
        tiles.height(),
        LARGEST.0,
        LARGEST.1
    );
    let fits = tiles.width() <= LARGEST.0 && tiles.height() <= LARGEST.1;
    let colour = if fits { colour::PLAIN } else { colour::BAD };
    vec![
        Shape::frame(around(centre, half), colour.with_new_alpha(170), 1.5),
        Shape::Tag(
            centre + Vec2::new(half.x - 3.6, -half.y - 0.5),
            colour,
            text,
        ),
    ]
}

/// An arrow leads out of each, from where the heroes come in.
fn sockets(drawing: &Drawing) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for socket in drawing.layout.sockets() {
        let (from, out) = (drawing.place_of(socket.inside()), way(socket.side));
        let (tip, across) = (from + out * 2.2, Vec2::new(out.y, out.x) * 0.3);
        let head = vec![tip - out * 0.4 + across, tip, tip - out * 0.4 - across];
        shapes.extend([
            Shape::Line(vec![from, tip], colour::COOL, 2.0),
            Shape::Line(head, colour::COOL, 2.0),
            Shape::Dot(from, colour::COOL, 4.0),
        ]);
    }
    shapes
}

/// The room that each needs, and any enemy that it names. The first of a kind says what it is.
fn markers(content: Content, drawing: &Drawing) -> Vec<Shape> {
    let (layout, mut shapes, mut tags) = (&drawing.layout, Vec::new(), Vec::new());
    let mut told = vec![Mark::Socket.name().to_owned()];
    for (&(mark, cell), &marker) in layout.markers.iter().zip(&drawing.markers) {
        let place = drawing.place_of(cell);
        let needs: Vec<_> = match mark {
            Mark::Pen => pen_yard(cell).collect(),
            Mark::Find if layout.purposes.contains(&Purpose::Rest) => fountain_at(cell),
            Mark::Mural => Vec::from([-1, 1].map(|way| cell.step(way * MURAL_HALF_WIDTH, 0))),
            _ => Vec::new(),
        };
        let order = |cell: &&Cell| (cell.x, cell.y);
        let corners = (needs.iter().min_by_key(order)).zip(needs.iter().max_by_key(order));
        shapes.extend(corners.map(|(&first, &last)| {
            Shape::frame(covering(drawing, first, last), colour::LINK, 1.5)
        }));

        let enemy =
            copy_of::<RoomMarker>(&content.graph[marker]).and_then(|it| (*it.enemy).clone());
        let mut name = mark.name().to_owned();
        if let Some(enemy) = enemy {
            let pictures = pictures_of(&enemy).into_iter();
            shapes.extend(pictures.map(|picture| Shape::Picture(picture.moved(place))));
            name = root_of(&enemy, |root| root.name().to_lowercase()).unwrap_or(name);
        }
        if !told.contains(&name) {
            tags.push(Shape::Tag(
                place - Vec2::y() * 0.9,
                colour::LINK,
                name.clone(),
            ));
            told.push(name);
        }
    }
    let mut ring = ring_of(layout.marked(Mark::Rune));
    ring.extend(ring.first().copied());
    let ring = ring.into_iter().map(|rune| drawing.place_of(rune));
    shapes.push(Shape::Line(ring.collect(), colour::LINK, 1.0));
    shapes.extend(tags);
    shapes
}
