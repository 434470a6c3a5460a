//! The things that walls keep the hero from for certain.

use super::inquest::word_for;
use crate::bot::terrain_of_run;
use crate::explore::{Landmark, Landmarks, Purpose, is_loose};
use crate::prove::powers::Powers;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashSet;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use pathfinding::prelude::bfs_reach;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::grid::Cell;
use sim::declared::{Power, Role, with_role};
use sim::space::place_of;
use sim::{Terrain, hit_areas};

/// Whether it is an `out_of_reach` finding if the hero cannot get to it.
pub fn is_to_be_reached(landmark: &Landmark) -> bool {
    matches!(
        landmark.purpose,
        Purpose::Coin(_) | Purpose::Checkpoint | Purpose::Trigger(_)
    )
}

/// `graph` has just been started.
pub fn find(graph: &Graph) -> Vec<Finding> {
    let (powers, landmarks) = (Powers::read(graph), Landmarks::of(graph));
    let (Some(terrain), Some(hero)) = (terrain_of_run(graph), with_role(graph, Role::Hero).next())
    else {
        return Vec::new();
    };
    let Some(reach) = hit_areas(graph, hero).map(|it| it.reach).reduce(f32::max) else {
        return Vec::new();
    };
    let is_checkpoint = |it: &&Landmark| it.purpose == Purpose::Checkpoint;
    let all = || landmarks.iter().map(|(_, it)| it);
    let moves = |it: &Landmark| can_move(graph, &powers, it.node);
    if powers.has_unknowns() || powers.spawns_stops || all().filter(is_checkpoint).any(moves) {
        return Vec::new();
    }

    let mut open = FxHashSet::default();
    let is_near = |open: &FxHashSet<Cell>, landmark: &Landmark| {
        let [a, b] = [
            landmark.bounds.min.add_scalar(-reach),
            landmark.bounds.max.add_scalar(reach),
        ];
        tiles_between(&terrain, [a, b].map(|it| terrain.to_grid(it))).any(|it| open.contains(&it))
    };
    // A checkpoint that is lit through a wall takes the hero to its other side.
    let mut unlit: Vec<_> = all().filter(is_checkpoint).collect();
    let mut starts = vec![place_of(&graph[hero])];
    starts.extend(
        powers
            .exits()
            .filter_map(|it| graph.try_get_node(it).ok())
            .map(place_of),
    );
    while let Some(start) = starts.pop() {
        let around = |&cell: &Cell| {
            let next = Cell::SIDES.map(|(x, y)| cell.step(x, y));
            next.into_iter().filter(|&it| !terrain.walls.is_wall(it))
        };
        let start = Cell::containing(terrain.to_grid(start));
        if !open.contains(&start) {
            open.extend(bfs_reach(start, around));
            starts.extend(
                unlit
                    .extract_if(.., |it| is_near(&open, it))
                    .map(|it| it.place),
            );
        }
    }
    // Something other than the hero may press a trigger.
    let has_crates = (graph.pair_iter()).any(|(handle, node)| handle != hero && is_loose(node));
    let is_sealed = |it: &&Landmark| {
        let is_pressable = has_crates && matches!(it.purpose, Purpose::Trigger(_));
        is_to_be_reached(it) && !is_near(&open, it) && !moves(it) && !is_pressable
    };
    Vec::from_iter(all().filter(is_sealed).map(|it| {
        let message = format!(
            "Walls seal this {} off. Open a way to it, or move it.",
            word_for(it)
        );
        Finding::new(
            FindingKind::OutOfReach,
            Certainty::Certain,
            it.place.into(),
            message,
        )
    }))
}

fn can_move(graph: &Graph, powers: &Powers, node: Handle<Node>) -> bool {
    let at = |handle| graph.try_get_node(handle).ok();
    std::iter::successors(at(node), |it| at(it.parent())).any(|it| {
        let mut own = powers.of(it.handle()).iter();
        is_loose(it) || own.any(|it| matches!(it, Power::Slides(_) | Power::Roams))
    })
}

fn tiles_between(terrain: &Terrain, corners: [[f32; 2]; 2]) -> impl Iterator<Item = Cell> {
    let [a, b] = corners.map(Cell::containing);
    let columns = a.x.min(b.x).max(0)..=a.x.max(b.x).min(terrain.walls.width());
    let rows = a.y.min(b.y).max(0)..=a.y.max(b.y).min(terrain.walls.height());
    rows.flat_map(move |y| columns.clone().map(move |x| Cell { x, y }))
}
