//! What pressing, dragging and letting go of the mouse does with each tool.
//!
//! A gesture may change the scene to show itself. It takes all of that back when it ends, and
//! gives one command, so that it is one step to undo.

mod arrange;
mod board;
mod commands;
mod erase;
mod fill;
mod link;
mod paint;
mod pick;
mod place;
mod proposals;
mod sections;
mod stretch;

pub use board::{Board, Gesture};
pub use commands::{SwapTiles, step};
pub use fill::Flood;
pub use paint::Ink;
pub use pick::pick;
pub use proposals::{make, set_par};
pub use sections::{edit, marquee};

use super::survey::Way;
use super::tool::Tool;
use crate::level::canvas::Shape;
use crate::level::things::{self, around};
use crate::level::view::TileGrid;
use crate::widgets::colour;
use check::content::Content;
use sim::space::Vec2;

/// `handles` are the ways whose ends can be dragged.
pub fn begin(
    tool: &Tool,
    board: &mut Board,
    at: Vec2,
    handles: &[Way],
) -> Option<Box<dyn Gesture>> {
    let mut gesture: Box<dyn Gesture> = match tool {
        Tool::Arrange => arrange::begin(board, at, handles),
        Tool::Erase => erase::begin(board, at),
        Tool::Link(_) => Box::new(link::Linking::begin(board, at)?),
        Tool::Paint(paint, nib) => {
            Box::new(paint::Stroke::begin(board, paint::Ink::of(paint), at).with_nib(*nib))
        }
        Tool::Place(prefab) => Box::new(place::Row::begin(board, prefab.clone(), at)),
        Tool::Stretch(axis) => Box::new(stretch::Stretching::begin(board, *axis, at)?),
        Tool::Paste(in_hand) => Box::new(sections::Pasting::begin(in_hand.clone(), at)),
        Tool::Pick | Tool::Ruler | Tool::PlayFromHere => return None,
    };
    gesture.drag(board, at);
    Some(gesture)
}

/// Shows what a press would do.
pub fn preview(tool: &Tool, content: Content, at: Vec2) -> Vec<Shape> {
    let centre = TileGrid::of(content).snap(at);
    let cell = |colour| Shape::frame(around(centre, Vec2::repeat(0.5)), colour, 2.0);
    let thing = matches!(tool, Tool::Erase | Tool::Pick)
        .then(|| things::at(content, at))
        .flatten()
        .map(|thing| things::outline(content.graph, thing));
    match (tool, thing) {
        (Tool::Arrange | Tool::Link(_), _) => Vec::new(),
        (Tool::Erase, Some(thing)) => vec![Shape::frame(thing, colour::BAD, 2.0)],
        (Tool::Erase, None) => vec![cell(colour::BAD)],
        (Tool::Pick, Some(thing)) => vec![Shape::frame(thing, colour::PLAIN, 2.0)],
        (Tool::Paint(..) | Tool::Pick | Tool::Ruler, _) => vec![cell(colour::PLAIN)],
        (Tool::Stretch(axis), _) => vec![stretch::seam(content, *axis, at)],
        (Tool::Paste(in_hand), _) => sections::ghost(in_hand, content, at),
        (Tool::Place(prefab), _) => place::ghost(prefab, centre),
        (Tool::PlayFromHere, _) => vec![
            cell(colour::GOOD),
            Shape::Tag(centre + Vec2::y(), colour::GOOD, "Start here".into()),
        ],
    }
}
