use dungeon_rules::Side;
use rules::grid::Cell;

/// One thing to do in a puzzle room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Walk to the middle of a cell.
    GoTo(Cell),
    /// Walk up to a brazier or a rune, and into it.
    Touch(Cell),
    /// Move the block on a cell by one tile.
    Push(Cell, Side),
    Reset,
}
