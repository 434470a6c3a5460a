//! The edits that the clear check proposes, each as one step to undo.

use super::board::Board;
use super::commands::{move_node, set_field, step};
use super::paint::rebuild_walls;
use crate::level::fields::Slot;
use check::meant::par_of;
use fyroxed_base::command::Command;
use rules::finding::LevelEdit;
use sim::declared::{Fact, facts_of};

/// `None` if what it would change is not there.
pub fn make(board: &mut Board, edit: &LevelEdit) -> Option<Command> {
    match edit {
        LevelEdit::Walls { add, remove } => rebuild_walls(board, add, remove),
        LevelEdit::Move { name, from, to } => {
            let thing = check::advice::thing_at(board.content(), name, *from)?;
            step("Move", vec![move_node(board.graph, thing, (*to).into())])
        }
    }
}

/// A laxer mark keeps its distance from par. `None` if the level has no par.
pub fn set_par(board: &mut Board, par: u32) -> Option<Command> {
    let (before, mut values) = (par_of(board.content())?, Vec::new());
    for node in board.content().nodes() {
        for (script, fact) in facts_of(node) {
            let (field, value) = match fact {
                Fact::Par(field, _) => (field, par),
                Fact::AbovePar(field, mark) => {
                    (field, par.saturating_add(mark.saturating_sub(before)))
                }
                _ => continue,
            };
            let node = node.handle();
            values.push((
                Slot {
                    node,
                    script,
                    field,
                },
                value,
            ));
        }
    }
    let set = |(slot, value)| set_field(board.graph, slot, value);
    step("Set par", values.into_iter().map(set).collect())
}
