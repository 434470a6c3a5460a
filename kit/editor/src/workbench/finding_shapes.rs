//! Findings, what blocks the way and the proposed edit, each drawn at its place.

use super::runs::Findings;
use crate::level::canvas::Shape;
use crate::level::things::{self, around};
use crate::widgets::colour;
use check::audit::name_of;
use check::content::Content;
use fyrox::core::color::Color;
use rules::finding::{Finding, FindingKind, LevelEdit};
use sim::space::Vec2;
use std::collections::HashMap;

pub const REACHED: Color = colour::COOL;

pub fn colour_of(finding: &Finding, is_stale: bool) -> Color {
    match finding.kind {
        _ if is_stale || finding.is_meant => colour::FAINT,
        FindingKind::DeathLoop => colour::BAD,
        _ => colour::CAUTION,
    }
}

/// Where to look for an edit.
pub fn place_of(edit: &LevelEdit) -> Option<Vec2> {
    match edit {
        LevelEdit::Walls { add, remove } => {
            let places = add.iter().chain(remove).map(|&it| Vec2::from(it));
            places.min_by(|a, b| a.y.total_cmp(&b.y))
        }
        LevelEdit::Move { to, .. } => Some((*to).into()),
    }
}

/// `None` if there is nothing of the level as it stands.
pub fn reached(findings: &Findings) -> Option<Shape> {
    let places = findings.reached.iter().map(|spot| spot.place);
    (!findings.is_stale && !findings.reached.is_empty())
        .then(|| Shape::tiles(places, REACHED.with_new_alpha(70)))
}

pub fn of(findings: &Findings, content: Content) -> Vec<Shape> {
    let (mut shapes, mut tags) = (Vec::new(), Tags::default());
    let unless_stale = |colour| match findings.is_stale {
        true => colour::FAINT,
        false => colour,
    };
    if let Some(blocker) = &findings.blocker {
        let (place, colour) = (blocker.place.into(), unless_stale(colour::CAUTION));
        shapes.push(ring(place, colour));
        tags.add(place, colour, "Blocked".into());
    }
    if let Some(remedy) = findings.remedy.as_ref().filter(|_| !findings.is_stale) {
        shapes.extend(edit(&remedy.edit, content));
        place_of(&remedy.edit).inspect(|&it| tags.add(it, colour::GOOD, "Proposed edit".into()));
    }
    for finding in &findings.list {
        let (place, colour) = (finding.place.into(), colour_of(finding, findings.is_stale));
        let meant = if finding.is_meant { ", meant" } else { "" };
        shapes.push(ring(place, colour));
        tags.add(place, colour, format!("{}{meant}", name_of(finding.kind)));
    }
    shapes.extend(tags.shapes);
    shapes
}

fn ring(place: Vec2, colour: Color) -> Shape {
    Shape::frame(around(place, Vec2::repeat(0.6)), colour, 2.0)
}

/// Each hangs below its place, and below any other that is near.
#[derive(Default)]
struct Tags {
    shapes: Vec<Shape>,
    /// What each tile of the level is covered by.
    covered: HashMap<[i32; 2], String>,
}

impl Tags {
    /// Half the width of a tag, in tiles at the editor's first zoom.
    const HALF_WIDTH: i32 = 3;

    fn add(&mut self, place: Vec2, colour: Color, text: String) {
        let [x, mut y] = [place.x, place.y].map(|it| it.round() as i32);
        let mut drop = 1.15;
        while let Some(other) = self.covered.get(&[x, y]) {
            // One will do for a row of coins.
            if *other == text {
                return;
            }
            (y, drop) = (y - 1, drop + 0.8);
        }
        let row = (-Self::HALF_WIDTH..=Self::HALF_WIDTH).map(|step| [x + step, y]);
        (self.covered).extend(row.map(|tile| (tile, text.clone())));
        (self.shapes).push(Shape::Tag(place - Vec2::y() * drop, colour, text));
    }
}

fn edit(edit: &LevelEdit, content: Content) -> Vec<Shape> {
    let tile = |place: Vec2, colour: Color| {
        let bounds = around(place, Vec2::repeat(0.5));
        [
            Shape::Fill(bounds, colour.with_new_alpha(130)),
            Shape::frame(bounds, colour, 2.0),
        ]
    };
    match edit {
        LevelEdit::Walls { add, remove } => {
            let added = add.iter().flat_map(|&it| tile(it.into(), colour::GOOD));
            let removed = remove.iter().flat_map(|&it| {
                let cross = Shape::Cross(it.into(), colour::PLAIN);
                tile(it.into(), colour::BAD).into_iter().chain([cross])
            });
            added.chain(removed).collect()
        }
        LevelEdit::Move { name, from, to } => {
            let thing = check::advice::thing_at(content, name, *from);
            let (from, to) = (Vec2::from(*from), Vec2::from(*to));
            let mut shapes = Vec::new();
            if let Some(thing) = thing {
                let ghost = things::pictures(content.graph, thing).into_iter();
                shapes.extend(ghost.map(|it| Shape::Picture(it.moved(to - from))));
                let outline = things::outline(content.graph, &content.graph[thing]);
                let moved = things::spanning(outline.min + to - from, outline.max + to - from);
                shapes.push(Shape::frame(moved, colour::GOOD, 2.0));
            }
            let back = (from - to).try_normalize(0.0).unwrap_or_default() * 0.4;
            let side = Vec2::new(-back.y, back.x) * 0.6;
            shapes.extend([
                Shape::Line(vec![from, to], colour::GOOD, 2.0),
                Shape::Line(
                    vec![to + back + side, to, to + back - side],
                    colour::GOOD,
                    2.0,
                ),
            ]);
            shapes
        }
    }
}
