//! What a mode knows of how its hero gets about.

use fyrox::fxhash::FxHashMap;
use fyrox::scene::graph::Graph;
use rules::grid::Cell;
use sim::Area;
use sim::space::Vec2;

/// The fewest deaths for each tile, in the grid of [`terrain_of_run`](crate::bot::terrain_of_run).
pub type Tiles = FxHashMap<Cell, u32>;

/// Keeps the fewer.
pub fn note<K: std::hash::Hash + Eq>(fewest: &mut FxHashMap<K, u32>, key: K, deaths: u32) {
    let known = fewest.entry(key).or_insert(deaths);
    *known = deaths.min(*known);
}

/// Models a level that has just started. Its hero must keep out of the areas, which belong to things
/// that no model knows. `None` if the hero cannot get about at all.
pub type ReachModel = fn(&Graph, &[Area]) -> Option<Box<dyn Range>>;

/// How far a hero gets without touching another checkpoint.
#[derive(Clone, Debug, Default)]
pub struct Spread {
    pub tiles: Tiles,
    /// The fewest deaths for each checkpoint that it then touches, by its place in the list.
    pub checkpoints: FxHashMap<usize, u32>,
}

/// A model of one level.
pub trait Range {
    /// Whether a death leaves something to stand on.
    fn counts_bodies(&self) -> bool;

    /// Whether a hero that has been in this tile could stand there.
    fn is_ground(&self, tile: Cell) -> bool;

    /// From a place where the hero comes to life, and from ground that real runs have reached from
    /// there. `checkpoints` are the others' sensors, each with its place in the list.
    fn spread(&mut self, start: Vec2, known: &Tiles, checkpoints: &[(usize, Area)]) -> Spread;
}
