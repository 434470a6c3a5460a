//! The checkpoints of a journey: knowing them again, and going back to the one before.

use crate::level::{State, state_mut};
use fyrox::scene::base::Base;
use re_rules::{Journey, Lantern, LanternId};
use rules::grid::Cell;
use rules::run::StateHash;
use sim::Run;
use sim::declared::{Flame, all_with, flame_mut};
use sim::scripts::prelude::*;
use sim::space::{place_of, tile_at};

/// Every checkpoint, with how it stands.
pub(super) fn checkpoints(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, Flame)> {
    all_with(graph, |it| match it.role()? {
        Role::Checkpoint(flame) => Some(flame),
        _ => None,
    })
}

fn set_flame(graph: &mut Graph, checkpoint: Handle<Node>, to: Flame) {
    if let Some(flame) = graph.try_get_node_mut(checkpoint).ok().and_then(flame_mut) {
        *flame = to;
    }
}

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
    checkpoints(graph)
        .map(|(node, _)| node)
        .find(|&node| tile_at(place_of(&graph[node])) == tile)
}

/// Makes these the checkpoints that have been reached.
pub(super) fn set_reached(graph: &Graph, state: &mut State, reached: Vec<Handle<Node>>) {
    state.journey.checkpoints = reached.iter().map(|&it| of_node(&graph[it])).collect();
    state.reached = reached;
}

/// Goes on with the run's saved journey, as far as the level still has its checkpoints.
pub(super) fn resume(graph: &mut Graph, run: &mut Run, state: &mut State) {
    let saved: Journey = run.setup().loadout.get();
    let nodes: Vec<_> = checkpoints(graph).map(|it| it.0).collect();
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
        set_flame(graph, checkpoint, Flame::Lit);
    }
    if !reached.is_empty() {
        state.journey.deaths = saved.deaths;
        if !saved.aid.is_unaided() {
            run.mark_assisted();
        }
    }
    set_reached(graph, state, reached);
    state.journey.is_alone = saved.is_alone;
    state.begin_section(run);
    state.effort.is_resumed = !saved.is_alone && !state.reached.is_empty();
}

/// Breaks a loop of so many deaths, which then do not count. With no lantern to leave, the run ends.
pub(super) fn fall_back(graph: &mut Graph, run: &mut Run, deaths: u32) -> GameResult {
    let state = state_mut(graph)?;
    state.journey.deaths = state.journey.deaths.saturating_sub(deaths);
    let is_alone = state.journey.is_alone;
    let Some(deadly) = state.reached.pop_if(|_| !state.is_displaced && !is_alone) else {
        state.is_hopeless = true;
        run.tell(match is_alone {
            true => "This section's start kills you before you can move, so the run has ended.",
            false => "This level's start kills you before you can move, so the run has ended.",
        });
        return Ok(());
    };
    state.journey.checkpoints.pop();
    state.begin_section(run);
    state.effort.is_resumed = true;
    run.tell(match state.reached.is_empty() {
        true => "That lantern is a trap, so you are back at the start. Those deaths do not count.",
        false => {
            "That lantern is a trap, so you are back at the one before. Those deaths do not count."
        }
    });
    set_flame(graph, deadly, Flame::Out);
    Ok(())
}

/// Whether this run has found a saved checkpoint to be a trap.
pub(super) fn is_out(graph: &Graph, saved: &Lantern) -> bool {
    let out = checkpoints(graph).filter(|&(_, flame)| flame == Flame::Out);
    let mut out = out.map(|(node, _)| of_node(&graph[node]));
    out.any(|it| it.id == saved.id || (it.x, it.y) == (saved.x, saved.y))
}
