//! What the scripts of all puzzles share.

use dungeon_rules::Order;
use dungeon_rules::puzzle::{Hall, Visitor};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonHero, DungeonLevel, Room, party};
use sim::scripts::prelude::*;
use sim::space::{mirror, place_of};

/// The script on the root of a puzzle's prefab.
pub(super) trait Puzzle: ScriptTrait + Clone {
    /// Makes the puzzle for an order, on a hall's markers.
    fn generate(&mut self, order: &Order, hall: &mut Hall, stock: &Catalogue) -> GameResult;

    fn put_pieces(&mut self, graph: &mut Graph, room: &mut Room) -> GameResult;
}

/// The heroes who can work the puzzle, or `None` in a room that is solved already.
pub(super) fn visitors(graph: &Graph) -> Result<Option<Vec<Visitor>>, GameError> {
    let radius = DungeonHero::legs_in(graph)?.radius;
    let visitors = party::heroes(graph).map(|(node, hero)| Visitor {
        place: mirror(place_of(&graph[node])).into(),
        radius,
        heading: mirror(hero.heading()).into(),
        is_on_ground: hero.is_on_ground(),
    });
    Ok((!DungeonLevel::of(graph)?.room().is_solved()).then(|| visitors.collect()))
}
