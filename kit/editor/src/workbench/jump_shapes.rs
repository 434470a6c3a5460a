use crate::level::canvas::Shape;
use crate::widgets::colour;
use rules::grid::Cell;
use rules::proof::JumpArc;
use sim::Terrain;
use sim::space::Vec2;

/// The full and the short jump from a place, both ways, each as far as the first wall.
pub fn jump_shapes(arc: &JumpArc, from: Vec2, terrain: Option<&Terrain>) -> Vec<Shape> {
    let is_open = |place: &Vec2| {
        terrain.is_none_or(|terrain| {
            terrain.walls.get(Cell::containing(terrain.to_grid(*place))) != Some(true)
        })
    };
    let mut shapes = Vec::new();
    for (points, opacity, width) in [(&arc.short, 110, 1.0), (&arc.full, 220, 1.5)] {
        for way in [1.0, -1.0] {
            let places = points.iter().map(|&[x, y]| from + Vec2::new(way * x, y));
            shapes.push(Shape::Line(
                places.take_while(is_open).collect(),
                colour::PLAIN.with_new_alpha(opacity),
                width,
            ));
        }
    }
    shapes
}
