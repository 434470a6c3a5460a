//! Going on with a /re/ run in a level that has been saved again.

use crate::crumble::Crumble;
use crate::gate::Gate;
use crate::keys;
use crate::lanterns;
use crate::level::{state, state_mut};
use sim::declared::has_role;
use sim::scripts::prelude::*;
use sim::space::{move_to, place_of};
use sim::{Carry, Run, room_near};

pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    Gate::carry_on(graph, carry)?;
    Crumble::join_rows(graph)?;
    let old = state(carry.old)?;
    // A checkpoint that was moved is still reached. Without one, the one before it counts again.
    let reached: Vec<_> = (old.reached.iter())
        .filter_map(|&node| carry.counterpart(node))
        .filter(|&node| has_role(&graph[node], |role| matches!(role, Role::Checkpoint(_))))
        .collect();
    let mut new = state(graph)?.clone();
    lanterns::set_reached(graph, &mut new, reached);
    new.journey.keys = keys::taken(graph);
    *state_mut(graph)? = new;

    let new = state_mut(graph)?;
    (new.journey.deaths, new.is_displaced) = (old.journey.deaths, old.is_displaced);
    (new.coins, new.is_cleared) = (old.coins, old.is_cleared);
    (new.chances, new.is_hopeless) = (old.chances.clone(), old.is_hopeless);
    (new.give_up_held, new.restart_held) = (old.give_up_held, old.restart_held);
    new.effort = old.effort;
    new.effort.behind = old.effort.behind.min(new.reached.len());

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
