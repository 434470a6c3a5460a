//! Dragging a section, putting one down, and what its keys do.

use super::board::{Board, Gesture};
use crate::level::{canvas::Shape, view::TileGrid};
use crate::widgets::colour;
use crate::workbench::controls::Edit;
use crate::workbench::section::{CellBox, Draft, Section, Swaps};
use crate::workbench::tool::InHand;
use check::content::Content;
use fyroxed_base::command::Command;
use rules::grid::Cell;
use sim::space::Vec2;

pub fn marquee(content: Content, cells: CellBox) -> [Shape; 2] {
    let bounds = cells.bounds(TileGrid::of(content));
    [
        Shape::Fill(bounds, colour::COOL.with_new_alpha(30)),
        Shape::frame(bounds, colour::COOL, 2.0),
    ]
}

fn shifting(board: &Board, by: Cell) -> Command {
    board.revise("Move section", move |draft, section| {
        Some(draft.shift(&section?, by))
    })
}

/// `None` if it changes neither the scene nor what is selected.
pub fn edit(board: &Board, edit: Edit) -> Option<Command> {
    board.section()?;
    Some(match edit {
        Edit::Nudge(by) => shifting(board, by),
        Edit::Cut | Edit::Delete => board.revise("Delete section", |draft, section| {
            draft.delete(&section?);
            None
        }),
        Edit::Mirror(axis) => board.revise("Mirror section", move |draft, section| {
            section.inspect(|it| draft.mirror(it, axis))
        }),
        Edit::Deselect => board.mark.selecting(Vec::new(), None),
        Edit::Copy | Edit::Paste | Edit::Duplicate | Edit::SaveStamp => return None,
    })
}

/// It shows itself by moving the section in the scene.
pub struct Carrying {
    section: Section,
    from: Vec2,
    by: Cell,
    shown: Swaps,
    /// What a click with no drag does.
    click: Option<Box<dyn Gesture>>,
}

impl Carrying {
    pub fn begin(section: Section, from: Vec2, click: Box<dyn Gesture>) -> Self {
        Self {
            section,
            from,
            by: Cell::default(),
            shown: Swaps::default(),
            click: Some(click),
        }
    }
}

impl Gesture for Carrying {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        let by = sim::space::tile_at(to - self.from);
        if std::mem::replace(&mut self.by, by) != by {
            self.click = None;
            self.shown.undo(board.graph);
            let mut draft = Draft::new(board.graph, board.scope);
            draft.shift(&self.section, by);
            self.shown = draft.finish();
        }
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        marquee(content, self.section.cells.moved(self.by)).into()
    }

    fn finish(mut self: Box<Self>, board: &mut Board) -> Option<Command> {
        self.shown.undo(board.graph);
        match self.click {
            Some(click) => click.finish(board),
            None => (self.by != Cell::default()).then(|| shifting(board, self.by)),
        }
    }
}

/// The section in hand, with its middle at the cursor.
pub fn ghost(in_hand: &InHand, content: Content, at: Vec2) -> Vec<Shape> {
    let grid = TileGrid::of(content);
    let cells = in_hand.clip.borrow().cells_at(grid.cell_at(at));
    vec![
        Shape::Pictures(in_hand.pictures.clone(), grid.centre(cells.low)),
        Shape::frame(cells.bounds(grid), colour::GOOD, 2.0),
    ]
}

pub struct Pasting {
    in_hand: InHand,
    at: Vec2,
}

impl Pasting {
    pub fn begin(in_hand: InHand, at: Vec2) -> Self {
        Self { in_hand, at }
    }
}

impl Gesture for Pasting {
    fn drag(&mut self, _: &mut Board, to: Vec2) {
        self.at = to;
    }

    fn shapes(&self, content: Content) -> Vec<Shape> {
        ghost(&self.in_hand, content, self.at)
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let (middle, home) = (
            TileGrid::of(board.content()).cell_at(self.at),
            board.mark.home,
        );
        Some(board.revise("Paste section", move |draft, _| {
            let clip = self.in_hand.clip.borrow();
            Some(draft.paste(&clip, clip.cells_at(middle), home))
        }))
    }
}
