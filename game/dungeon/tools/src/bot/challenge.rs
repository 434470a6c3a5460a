//! Winning a key that flies or hides. It never loses track of one.

use super::puzzle::go_to;
use dungeon::Progress;
use dungeon_rules::challenge::Challenge;
use fyrox::scene::graph::Graph;
use rules::input::{Button, Input};

/// The first hero's. `None` unless the room has such a challenge.
pub fn input(graph: &Graph) -> Option<Input> {
    let strike = Input::default().with(Button::Strike);
    let input = match Progress::of(graph)?.challenge.as_ref()? {
        Challenge::Chase(chase) => go_to(graph, chase.perch()),
        Challenge::Shuffle(shuffle) => (shuffle.answer()).map_or_else(
            || go_to(graph, shuffle.middle()),
            |chest| go_to(graph, chest).or(Some(strike)),
        ),
        Challenge::Guards => return None,
    };
    Some(input.unwrap_or_default())
}
