//! Going on with a /re/ run in a level that has been saved again.

use super::Gate;
use super::level::{checkpoint_on, state, state_mut};
use crate::scripts::{self, Checkpoint, prelude::*};
use crate::sim::{Carry, Run, room_near};
use crate::space::{move_to, place_of, tile_at};

pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    Gate::carry_on(graph, carry)?;
    let old = state(carry.old)?;
    // A checkpoint that was moved is still reached. Without one, the one before it counts again.
    let reached: Vec<_> = (old.journey.checkpoints.iter())
        .filter_map(|&tile| carry.counterpart(checkpoint_on(carry.old, tile)?))
        .filter(|&node| scripts::of::<Checkpoint>(graph, node).is_ok())
        .collect();
    let tiles = reached.iter().map(|&node| tile_at(place_of(&graph[node])));
    let tiles = tiles.collect();

    let new = state_mut(graph)?;
    new.checkpoint = reached.last().copied().unwrap_or_default();
    (new.journey.checkpoints, new.journey.deaths) = (tiles, old.journey.deaths);
    (new.coins, new.is_cleared) = (old.coins, old.is_cleared);
    new.give_up_held = old.give_up_held;

    let hero = new.hero;
    carry.node(graph, old.hero, hero)?;
    graph.update_hierarchical_data_for_descendants(hero);
    let place = room_near(graph, run, hero, place_of(&carry.old[old.hero]))?;
    move_to(graph, hero, place);
    if !run.is_over() {
        run.set_focus(place);
    }
    Ok(())
}
