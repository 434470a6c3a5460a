//! Crossing a hall: to whatever lies in it, then into any side room, and otherwise onwards.

use super::walk;
use crate::bot::Bot;
use fyrox::scene::graph::Graph;
use game::dungeon::{DungeonLevel, Find, Progress, cell_at};
use game::{scripts, space::place_of};
use rules::dungeon::plan::RoomKind;
use rules::input::Input;

pub fn bot() -> Bot {
    Box::new(|graph| input(graph).unwrap_or_default())
}

fn input(graph: &Graph) -> Option<Input> {
    let (room, progress) = (DungeonLevel::of(graph).ok()?.room(), Progress::of(graph)?);
    let is_doorway = |cell| {
        room.plan()
            .doorways
            .iter()
            .any(|doorway| doorway.cell == cell)
    };
    let avoid = |cell| !room.is_safe(cell) || is_doorway(cell);
    if let Some((find, _)) = scripts::all::<Find>(graph).find(|(_, find)| !find.is_taken()) {
        return walk::to_cell(graph, cell_at(place_of(&graph[find])), avoid);
    }
    let urge = |&(doorway, passage): &(usize, Option<rules::dungeon::plan::Passage>)| match passage
    {
        Some(passage) if passage.is_back => 1,
        Some(passage)
            if progress
                .plan
                .room(passage.to)
                .is_some_and(|room| room.kind == RoomKind::Side) =>
        {
            if progress.emptied.contains(&passage.to) {
                0
            } else {
                3
            }
        }
        None if doorway == 0 => 0,
        _ => 2,
    };
    let (doorway, _) = progress
        .passages()
        .into_iter()
        .enumerate()
        .max_by_key(urge)?;
    walk::out_by(graph, doorway, avoid)
}
