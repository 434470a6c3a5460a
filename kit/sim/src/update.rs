//! One update of an engine that has no window.

use crate::space::CANVAS_PIXELS;
use crate::{Whole, pool};
use fyrox::core::pool::Handle;
use fyrox::engine::{ApplicationLoopController, Engine};
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::{Scene, node::UpdateContext};
use rules::tick::TICK_SECONDS;
use std::cell::Cell;

/// What comes between [`begin_tick`](crate::begin_tick) and [`end_tick`](crate::end_tick).
pub fn update(engine: &mut Engine, scene: Handle<Scene>) {
    let running = &Cell::new(true);
    let controller = ApplicationLoopController::Headless { running };
    if !Whole::of(&engine.scenes[scene].graph).has_sleepers() {
        return engine.update(TICK_SECONDS, controller, &mut 0.0, Default::default());
    }
    let without_nodes = GraphUpdateSwitches {
        node_overrides: Some(Default::default()),
        ..Default::default()
    };
    let switches = FxHashMap::from_iter([(scene, without_nodes)]);
    engine.update(TICK_SECONDS, controller, &mut 0.0, switches);
    update_nodes(&mut engine.scenes[scene].graph);
}

/// The engine's own last step, in the same order. It would visit each slot of the pool, though
/// nothing that may sleep has anything to update.
fn update_nodes(graph: &mut Graph) {
    let restless = Vec::from_iter(Whole::of(graph).restless().map(|(handle, _)| handle));
    let mut dead = Vec::new();
    pool::with(graph, |pool, graph| {
        for handle in restless {
            let (ticket, mut node) = pool.take_reserve(handle);
            let mut is_alive = node.is_alive();
            if node.is_globally_enabled() {
                node.update(&mut UpdateContext {
                    frame_size: CANVAS_PIXELS,
                    dt: TICK_SECONDS,
                    nodes: pool,
                    physics: &mut graph.physics,
                    physics2d: &mut graph.physics2d,
                    sound_context: &mut graph.sound_context,
                });
                if let Some(seconds) = node.lifetime() {
                    node.set_lifetime(Some(seconds - TICK_SECONDS));
                    is_alive &= seconds - TICK_SECONDS > 0.0;
                }
            }
            pool.put_back(ticket, node);
            dead.extend((!is_alive).then_some(handle));
        }
    });
    for node in dead {
        if graph.is_valid_handle(node) {
            graph.remove_node(node);
        }
    }
}
