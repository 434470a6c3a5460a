//! Dragging a column or a row, with all that lies beyond it.

use super::board::{Board, Gesture};
use crate::level::{canvas::Shape, view::TileGrid};
use crate::widgets::colour;
use crate::workbench::section::{Axis, CellBox, Cut};
use check::content::Content;
use fyroxed_base::command::Command;
use sim::space::Vec2;

/// In tiles. A seam is drawn across the whole view.
const SEAM_REACH: f32 = 500.0;

/// Where a press here would cut: along the left or the lower side of its cell.
pub fn seam(content: Content, axis: Axis, at: Vec2) -> Shape {
    let corner = TileGrid::of(content).snap(at) + Vec2::new(0.5, -0.5);
    let mut reach = Vec2::repeat(SEAM_REACH);
    reach[axis.index()] = 0.0;
    Shape::Line(vec![corner - reach, corner + reach], colour::COOL, 2.0)
}

pub struct Stretching {
    cut: Cut,
    level: CellBox,
    at: Vec2,
}

impl Stretching {
    pub fn begin(board: &Board, axis: Axis, at: Vec2) -> Option<Self> {
        let from = axis.of(TileGrid::of(board.content()).cell_at(at));
        Some(Self {
            cut: Cut {
                axis,
                from,
                to: from,
            },
            level: Cut::room(board.content(), board.scope)?,
            at,
        })
    }
}

impl Gesture for Stretching {
    fn drag(&mut self, board: &mut Board, at: Vec2) {
        let to = self.cut.axis.of(TileGrid::of(board.content()).cell_at(at));
        (self.cut, self.at) = (Cut { to, ..self.cut }.within(self.level), at);
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        let Cut { axis, from, to } = self.cut;
        if from == to {
            return vec![seam(content, axis, self.at)];
        }
        let (verb, colour) = match to > from {
            true => ("Insert", colour::GOOD),
            false => ("Remove", colour::BAD),
        };
        let (count, line) = (from.abs_diff(to), ["column", "row"][axis.index()]);
        let lines = CellBox::spanning(
            axis.with(self.level.low, from.min(to)),
            axis.with(self.level.high, from.max(to) - 1),
        );
        let bounds = lines.bounds(TileGrid::of(content));
        let words = format!("{verb} {count} {line}{}", if count == 1 { "" } else { "s" });
        vec![
            Shape::Fill(bounds, colour.with_new_alpha(70)),
            Shape::frame(bounds, colour, 2.0),
            Shape::Tag(self.at + Vec2::y(), colour, words),
        ]
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let cut = self.cut;
        let name = if cut.to > cut.from {
            "Insert"
        } else {
            "Remove"
        };
        (cut.to != cut.from).then(|| {
            board.revise(name, move |draft, _| {
                draft.stretch(cut);
                None
            })
        })
    }
}
