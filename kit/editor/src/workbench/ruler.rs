//! Measuring in tiles and in jumps.

use crate::level::canvas::Shape;
use crate::widgets::colour;
use rules::proof::JumpArc;
use sim::space::Vec2;

/// How far a full jump goes over level ground, and how high, in tiles.
fn reach(arc: &JumpArc) -> Option<Vec2> {
    let above = arc.full.iter().filter(|[_, y]| *y >= 0.0);
    let reach = above.map(|&it| Vec2::from(it)).reduce(|a, b| a.sup(&b))?;
    (reach.min() > 0.0).then_some(reach)
}

fn reading(span: Vec2, arc: Option<&JumpArc>) -> String {
    let (jump, rise) = (
        arc.and_then(reach),
        if span.y < 0.0 { "down" } else { "up" },
    );
    let part = |(axis, way): (usize, &str)| {
        let tiles = span[axis].abs().round();
        let jumps = jump.map(|it| format!(" ({:.1} jumps)", tiles / it[axis]));
        format!("{tiles} {way}{}", jumps.unwrap_or_default())
    };
    let parts = [(0, "across"), (1, rise)].into_iter();
    let parts = parts.filter(|&(axis, _)| span[axis] != 0.0 || axis == 0 && span.y == 0.0);
    Vec::from_iter(parts.map(part)).join(", ")
}

/// Between the middles of two cells.
pub fn ruler_shapes([from, to]: [Vec2; 2], arc: Option<&JumpArc>) -> [Shape; 4] {
    let corner = Vec2::new(to.x, from.y);
    [
        Shape::Line(vec![from, corner, to], colour::COOL, 2.0),
        Shape::Dot(from, colour::COOL, 3.5),
        Shape::Dot(to, colour::COOL, 3.5),
        Shape::Tag(
            Vec2::new((from.x + to.x) / 2.0, from.y.max(to.y) + 1.0),
            colour::COOL,
            reading(to - from, arc),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_counts_as_far_as_it_stays_above_its_start() {
        let arc = JumpArc {
            full: vec![[0.0, 0.0], [2.0, 2.0], [4.0, 0.0], [6.0, -6.0]],
            short: Vec::new(),
        };
        assert_eq!(
            reading(Vec2::new(-6.0, 1.0), Some(&arc)),
            "6 across (1.5 jumps), 1 up (0.5 jumps)"
        );
        assert_eq!(reading(Vec2::new(0.0, -3.0), None), "3 down");
    }
}
