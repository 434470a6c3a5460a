//! Springs, one-way platforms, crumbling blocks, conveyors, teleporters, keys and locks.

mod fan;
mod linked;
mod movers;
mod platforms;
mod proofs;

use super::*;
use sim::scripts::prelude;

const LEFT: Input = Input::toward(-1, 0);
const RESTART: Input = STILL.with(Button::Restart);

/// The drawing under twelve rows of sky, with room for a hero that starts in its first column.
fn level(drawing: &str) -> Playground {
    edited(drawing, |_| {})
}

fn edited(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Playground {
    Playground::made_with(
        &PALETTE,
        &format!(".#\n{}{drawing}", ".\n".repeat(11)),
        edit,
    )
}

/// Leaves a corpse at rest at a place, with the hero back at the start.
fn drop_corpse(run: &mut Simulation, x: f32, y: f32) -> Handle<Node> {
    run.hold(GIVE_UP, 1);
    let corpse = *run.corpses().last().unwrap();
    let graph = run.graph_mut();
    graph.set_global_position(corpse, mirror(Vec2::new(x, y)).push(0.0));
    run.hold(STILL, 1);
    corpse
}

/// The highest that a body gets while an input is held.
fn peak(run: &mut Simulation, body: Handle<Node>, input: Input, ticks: usize) -> f32 {
    let heights = (0..ticks).map(|_| {
        run.step(input).unwrap();
        run.place(body).y
    });
    heights.fold(f32::MIN, f32::max)
}

fn is_cleared_by(playground: &mut Playground, input: Input) -> bool {
    let mut run = playground.start();
    run.hold(input, 300);
    run.level().is_cleared()
}
