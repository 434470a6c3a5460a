//! The checkpoints of a journey: knowing them again, and going back to the one before.

use super::level::{State, state_mut};
use crate::scripts::{self, Checkpoint, prelude::*};
use crate::sim::Run;
use crate::space::{place_of, tile_at};
use fyrox::scene::base::Base;
use rules::grid::Cell;
use rules::re::{Lantern, LanternId};
use rules::run::StateHash;

/// A pasted node has its original's id, but a slot of its own in the level's file.
pub(super) fn of_node(node: &Node) -> Lantern {
    let (id, slot) = (Base::instance_id(node).0, node.handle());
    let id = format!("{id} {}.{}", slot.index(), slot.generation());
    Lantern {
        id: Some(LanternId(StateHash::of(id.as_bytes()))),
        ..tile_at(place_of(node)).into()
    }
}

pub(super) fn on_tile(graph: &Graph, tile: Cell) -> Option<Handle<Node>> {
    scripts::all::<Checkpoint>(graph)
        .map(|(node, _)| node)
        .find(|&node| tile_at(place_of(&graph[node])) == tile)
}

/// Makes these the checkpoints that have been reached.
pub(super) fn set_reached(graph: &Graph, state: &mut State, reached: Vec<Handle<Node>>) {
    state.journey.checkpoints = reached.iter().map(|&it| of_node(&graph[it])).collect();
    state.reached = reached;
}

/// Goes on with the run's saved journey, as far as the level still has its checkpoints.
pub(super) fn resume(graph: &mut Graph, run: &mut Run, state: &mut State) -> GameResult {
    let saved = run.setup().loadout.re.clone();
    let nodes: Vec<_> = scripts::all::<Checkpoint>(graph).map(|it| it.0).collect();
    let lanterns: Vec<_> = nodes.iter().map(|&node| of_node(&graph[node])).collect();
    let found = saved.find_in(&lanterns);
    let reached: Vec<_> = found.iter().flatten().map(|&it| nodes[it]).collect();
    if found.last() == Some(&None) {
        run.tell(match reached.is_empty() {
            true => "This level has changed, and your lanterns are gone. You begin at the start.",
            false => "This level has changed, and your last lantern is gone. You go on from the one before.",
        });
    }
    for &checkpoint in &reached {
        scripts::of_mut::<Checkpoint>(graph, checkpoint)?.mark_reached();
    }
    if !reached.is_empty() {
        state.journey.deaths = saved.deaths;
        if !saved.aid.is_unaided() {
            run.mark_assisted();
        }
    }
    set_reached(graph, state, reached);
    Ok(())
}

/// Breaks a loop of so many deaths, which then do not count. With no lantern to leave, the run ends.
pub(super) fn fall_back(graph: &mut Graph, run: &mut Run, deaths: u32) -> GameResult {
    let state = state_mut(graph)?;
    state.journey.deaths = state.journey.deaths.saturating_sub(deaths);
    let Some(deadly) = state.reached.pop_if(|_| !state.is_displaced) else {
        state.is_hopeless = true;
        run.tell("This level's start kills you before you can move, so the run has ended.");
        return Ok(());
    };
    state.journey.checkpoints.pop();
    run.tell(match state.reached.is_empty() {
        true => "That lantern is a trap, so you are back at the start. Those deaths do not count.",
        false => {
            "That lantern is a trap, so you are back at the one before. Those deaths do not count."
        }
    });
    if let Ok(checkpoint) = scripts::of_mut::<Checkpoint>(graph, deadly) {
        checkpoint.put_out();
    }
    Ok(())
}

/// Whether this run has found a saved checkpoint to be a trap.
pub(super) fn is_out(graph: &Graph, saved: &Lantern) -> bool {
    let out = scripts::all::<Checkpoint>(graph).filter(|(_, it)| it.is_out());
    let mut out = out.map(|(node, _)| of_node(&graph[node]));
    out.any(|it| it.id == saved.id || (it.x, it.y) == (saved.x, saved.y))
}
