//! The dungeon's bot. Each kind of room has its own, made when the hero comes in.

pub mod course;
mod hall;
pub mod puzzle;
pub mod walk;

use super::Bot;
use fyrox::scene::graph::Graph;
use game::dungeon::{Contents, DungeonLevel};
use rules::input::Input;

pub fn bot() -> Bot {
    let mut current: Option<(u32, Bot)> = None;
    Box::new(move |graph| {
        let Ok(level) = DungeonLevel::of(graph) else {
            return Input::default();
        };
        let room = level.rooms_entered();
        current.take_if(|(made_for, _)| *made_for != room);
        current
            .get_or_insert_with(|| (room, for_room(graph, level)))
            .1(graph)
    })
}

fn for_room(_graph: &Graph, level: &DungeonLevel) -> Bot {
    match level.stay().map(|stay| stay.contents) {
        Some(Contents::Hall) => hall::bot(),
        Some(Contents::Course) => course::bot(),
        Some(Contents::Puzzle(_)) => puzzle::bot(1),
        None => Box::new(|_| Input::default()),
    }
}
