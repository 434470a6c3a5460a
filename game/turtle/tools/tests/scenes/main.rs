//! Turtle Run, on its real level and prefabs.
#![allow(clippy::unwrap_used, reason = "a test should fail there")]

mod bot;
mod clear_check;
mod lanes;
mod patterns;
mod screens;
mod spawning;
mod swimming;

use check::headless::Simulation;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::ScriptTrait;
use proving_ground::playground::*;
use rules::loadout::Loadout;
use rules::run::Setup;
use rules::seed::Seed;
use sim::scripts;
use sim::space::{TILE_PIXELS, Vec2, half_view, mirror, place_of};
use turtle::{Spawner, TurtleLevel};
use turtle_rules::{Swim, TurtleLoadout};

const LEVEL: &str = "data/levels/turtle/1_open_sea.rgs";

fn sea() -> Playground {
    Playground::of_file(LEVEL)
}

/// How a player starts who has finished so many runs.
fn after_runs(earlier_runs: u64, seed: u64) -> Setup {
    Setup {
        seed: Seed(seed),
        loadout: Loadout::of(&TurtleLoadout { earlier_runs }),
    }
}

/// The level with nothing to meet.
fn calm_sea() -> Playground {
    let mut sea = sea();
    let spawner = tweak::<Spawner>(&mut sea);
    spawner.obstacles.clear();
    spawner.bonuses.clear();
    sea
}

/// The level's first script `T`, to change as the Inspector would.
fn tweak<T: ScriptTrait>(sea: &mut Playground) -> &mut T {
    let graph = &mut sea.level.scene.graph;
    let (node, _) = scripts::all::<T>(graph).next().unwrap();
    scripts::of_mut(graph, node).unwrap()
}

/// Leaves one prefab as all that spawns.
fn only(sea: &mut Playground, prefab: &str) {
    let file = format!("data/prefabs/turtle/{prefab}.rgs");
    let prefab = sea.engine.assets().prefab(file.as_ref()).unwrap();
    let spawner = tweak::<Spawner>(sea);
    *spawner.obstacles = vec![Some(prefab)];
    *spawner.bonus_percent = 0;
}

fn level(graph: &Graph) -> &TurtleLevel {
    TurtleLevel::of(graph).unwrap()
}

fn swim<'a>(run: &'a Simulation) -> &'a Swim {
    level(run.graph()).swim()
}

fn things<'a>(run: &'a Simulation) -> &'a [Handle<Node>] {
    run.graph()[level(run.graph()).spawner()].children()
}

/// In whole art pixels from the canvas's top left corner.
fn on_canvas(run: &Simulation, node: Handle<Node>) -> (i32, i32) {
    let place = mirror(place_of(&run.graph()[node]));
    let pixels = (Vec2::new(place.x, -place.y) + half_view()) * TILE_PIXELS;
    (pixels.x.round() as i32, pixels.y.round() as i32)
}

fn turtle_y(run: &Simulation) -> i32 {
    on_canvas(run, level(run.graph()).turtle()).1
}
