//! What the mouse can hold.

use super::section::{Axis, Clip, Scope};
use super::supplies::Paint;
use crate::level::fields::LinkEnds;
use crate::level::{prefab::Prefab, things::Picture};
use check::content::Content;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default, PartialEq)]
pub enum Tool {
    #[default]
    Arrange,
    Erase,
    Link(Vec<LinkEnds>),
    Paint(Paint, Nib),
    Place(Prefab),
    /// The next click takes up whatever is there.
    Pick,
    /// Inserts and removes columns or rows.
    Stretch(Axis),
    Ruler,
    Paste(InHand),
    /// The next click starts the game there.
    PlayFromHere,
}

/// Which cells a paint goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Nib {
    #[default]
    Brush,
    Line,
    Fill,
}

/// A section that follows the cursor.
#[derive(Clone)]
pub struct InHand {
    pub clip: Rc<RefCell<Clip>>,
    pub pictures: Arc<[Picture]>,
    /// A stamp stays in hand when it has been put down.
    pub stamp: Option<PathBuf>,
}

impl PartialEq for InHand {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.clip, &other.clip)
    }
}

impl InHand {
    pub fn new(clip: Clip, stamp: Option<PathBuf>, scope: Scope) -> Self {
        Self {
            pictures: clip.pictures(scope).into(),
            clip: Rc::new(RefCell::new(clip)),
            stamp,
        }
    }

    pub fn mirror(&mut self, axis: Axis, level: Content, scope: Scope) {
        let mut clip = self.clip.borrow_mut();
        clip.mirror(axis, level, scope);
        self.pictures = clip.pictures(scope).into();
    }
}

impl Tool {
    pub fn advice(&self) -> String {
        let advice = match self {
            Self::Arrange => "Drag a thing, or a box around a section. Shift adds things.",
            Self::Erase => "Click or drag to erase. It takes only the kind that you start on.",
            Self::Link(kinds) => {
                let kinds =
                    kinds
                        .iter()
                        .map(|LinkEnds { trigger, target }| match trigger == target {
                            true => format!("a {trigger} to another"),
                            false => format!("a {trigger} to a {target}"),
                        });
                let kinds = Vec::from_iter(kinds).join(", or ");
                &format!("Drag from {kinds} to link them, and again to unlink them.")
            }
            Self::Paint(_, nib) => nib.advice(),
            Self::Place(Prefab {
                stands_for: Some((marker, _)),
                ..
            }) => marker.advice,
            Self::Place(_) => "Click to place one, or drag to lay a row. Esc puts the tool away.",
            Self::Pick => "Click a thing, a wall or a decoration to take up its kind.",
            Self::Stretch(Axis::Across) => {
                "Drag a column rightwards to insert columns, or leftwards to remove them."
            }
            Self::Stretch(Axis::Up) => {
                "Drag a row upwards to insert rows, or downwards to remove them."
            }
            Self::Ruler => "Drag to measure, in tiles and in the hero's jumps.",
            Self::Paste(_) => "Click to put it down. H mirrors it, and Esc puts it away.",
            Self::PlayFromHere => "Click where the hero should start.",
        };
        advice.into()
    }
}

impl Nib {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Brush => {
                "Drag to paint. With Shift it fills a rectangle. Esc puts the tool away."
            }
            Self::Line => "Drag to paint a straight line.",
            Self::Fill => "Click to paint all the like cells that touch.",
        }
    }
}
