//! Crossing a hall: to its fountain or whatever lies in it, then into any side room, and otherwise onwards.

use super::walk::{self, Guide};
use check::bot::Bot;
use dungeon::{DungeonLevel, Find, Fountain, Progress, cell_at, party};
use dungeon_rules::plan::RoomKind;
use rules::input::Input;
use sim::scripts;
use sim::space::place_of;

pub fn bot() -> Bot {
    Box::new(|graph| walk::for_each(graph, input))
}

fn input(guide: Guide) -> Option<Input> {
    let graph = guide.graph;
    let (room, progress) = (DungeonLevel::of(graph).ok()?.room(), Progress::of(graph)?);
    let is_doorway = |cell| {
        room.plan()
            .doorways
            .iter()
            .any(|doorway| doorway.cell == cell)
    };
    let avoid = |cell| !room.is_safe(cell) || is_doorway(cell);
    if let Some((find, _)) = scripts::all::<Find>(graph).find(|(_, find)| !find.is_taken()) {
        return guide.to_cell(cell_at(place_of(&graph[find])), avoid);
    }
    if let Some((node, fountain)) = scripts::all::<Fountain>(graph).next()
        && party::standing(graph).any(|(_, hero)| hero.hearts() < hero.most_hearts())
    {
        let place = place_of(&graph[node]);
        let is_far = (guide.hero.place() - place).norm() > *fountain.reach;
        return guide.to_cell(cell_at(place), avoid).filter(|_| is_far);
    }
    let urge = |&(doorway, passage): &(usize, Option<dungeon_rules::plan::Passage>)| match passage {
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
    guide.out_by(doorway, avoid)
}
