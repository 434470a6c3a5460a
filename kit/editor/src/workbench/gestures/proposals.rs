//! The edits that the clear check proposes, each as one step to undo.

use super::board::Board;
use super::commands::{move_node, set_field, step};
use super::paint::rebuild_walls;
use crate::level::fields::Slot;
use check::meant::par_of;
use fyroxed_base::command::Command;
use rules::finding::{Finding, LevelEdit};
use sim::declared::{Fact, facts_of};
use sim::space::{Vec2, place_of};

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

/// Gives the level and its sections the fewest deaths found. A laxer mark keeps its distance from
/// par. `None` if the level has no par.
pub fn set_par(board: &mut Board, finding: &Finding) -> Option<Command> {
    let (content, par) = (board.content(), finding.fewest_deaths.iter().sum::<u32>());
    let (before, mut marks, mut sections) = (par_of(content)?, Vec::new(), Vec::new());
    for node in content.nodes() {
        for (script, fact) in facts_of(node) {
            let slot = |field| Slot {
                node: node.handle(),
                script,
                field,
            };
            match fact {
                Fact::Par(field, _) => marks.push((slot(field), par)),
                Fact::AbovePar(field, mark) => {
                    marks.push((slot(field), par.saturating_add(mark.saturating_sub(before))));
                }
                Fact::SectionPar(field, _) => {
                    let is_here = |&it| (Vec2::from(it) - place_of(node)).norm() < 0.25;
                    let nth = match node.handle() == content.root {
                        true => Some(0),
                        false => finding
                            .checkpoints
                            .iter()
                            .position(is_here)
                            .map(|it| it + 1),
                    };
                    let fewest = nth.and_then(|nth| finding.fewest_deaths.get(nth));
                    sections.extend(fewest.map(|&it| (slot(field), Some(it))));
                }
                _ => {}
            }
        }
    }
    let mut commands = Vec::new();
    for (slot, value) in marks {
        commands.push(set_field(board.graph, slot, value));
    }
    for (slot, value) in sections {
        commands.push(set_field(board.graph, slot, value));
    }
    step("Set par", commands)
}
