//! The two ends of a tick, and a run's result.

use super::sleep;
use super::{Run, Whole};
use crate::mode::Mode;
use crate::scripts::FollowCamera;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph};
use fyrox::scene::{node::Node, rigidbody::RigidBodyType};
use rules::event::GameEvent;
use rules::input::Input;
use rules::replay::{Checkpoint, PATH_STEP, Split};
use rules::run::{Outcome, RunResult, StateHash};
use rules::tick::TICKS_PER_SECOND;

const CHECKPOINT_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Where a tick is a move.
const CHECKPOINT_MOVES: u32 = 10;

/// Hands the scripts their input.
pub fn begin_tick(graph: &mut Graph, input: Input) -> GameResult {
    let run = Run::of_mut(graph)?;
    run.events.clear();
    run.touched.clear();
    run.cues.clear();
    run.dashes.begin_tick();
    run.bodies.begin_tick();
    run.leap = None;
    run.state.input = input;
    run.state.scrolled[0] = run.state.scrolled[1];
    run.state.used_lab |= input.switches.any() && !run.is_over();
    let (focus, ticks) = (run.focus(), run.tick());
    sleep::with(graph, |sleepers, graph| {
        sleepers.begin_tick(graph, focus, ticks)
    });
    Ok(())
}

/// Applies the mode's rules to what the scripts reported.
pub fn end_tick(graph: &mut Graph, mode: &dyn Mode) -> GameResult {
    Run::with(graph, |graph, run| {
        if let Some(failure) = &run.failure {
            return Err(GameError::str(failure));
        }
        sleep::with(graph, |sleepers, _| sleepers.note_update());
        mode.follow_up_physics(graph, run)?;
        run.bodies.set_going(graph);
        run.state.tick = run.state.tick.saturating_add(1);
        if !run.is_over() {
            mode.judge(graph, run)?;
            note(graph, run, mode)?;
            if mode.standing(graph)?.outcome.is_some() {
                run.state.result = Some(measure(graph, run, mode)?);
            }
        }
        run.bodies.end_tick(graph, run.leap.is_some());
        FollowCamera::follow(graph, run)?;
        // The picture is drawn before the next tick, wherever the hero has been put.
        sleep::with(graph, |sleepers, graph| sleepers.wake_view(graph));
        Ok(())
    })
}

/// Notes what a replay needs: at tick 0, and after each tick up to the one that ends the run.
pub(super) fn note(graph: &Graph, run: &mut Run, mode: &dyn Mode) -> GameResult {
    let now = run.tick();
    if now.is_multiple_of(PATH_STEP)
        && let Some(pose) = mode.recorded().pose(graph, run)
    {
        run.log.path.push(pose);
    }
    let step = match mode.manner().is_turn_based {
        true => CHECKPOINT_MOVES,
        false => CHECKPOINT_TICKS,
    };
    if now > 0 && now.is_multiple_of(step) {
        let state = measure(graph, run, mode)?.state_hash;
        run.log.checkpoints.push(Checkpoint(now, state));
    }
    let is_checkpoint = |event: &GameEvent| matches!(event, GameEvent::CheckpointReached { .. });
    if run.events.iter().any(is_checkpoint) {
        let number = run.log.splits.len() + 1;
        run.log.splits.push(Split {
            name: format!("Checkpoint {number}"),
            ticks: now,
        });
    }
    Ok(())
}

/// Ends a run where it stands.
pub fn abandon(graph: &mut Graph, mode: &dyn Mode) -> GameResult {
    let result = result(graph, mode)?;
    Run::of_mut(graph)?.state.result = Some(result);
    Ok(())
}

/// How the run ended, or a timeout if it still goes on.
pub fn result(graph: &Graph, mode: &dyn Mode) -> Result<RunResult, GameError> {
    let run = Run::of(graph)?;
    run.state
        .result
        .map_or_else(|| measure(graph, run, mode), Ok)
}

fn measure(graph: &Graph, run: &Run, mode: &dyn Mode) -> Result<RunResult, GameError> {
    let mut state = mode.state(graph)?;
    state.extend(run.setup().seed.0.to_le_bytes());
    state.extend(run.tick().to_le_bytes());
    let whole = Whole::of(graph);
    let moves = |node: &Node| {
        (node.cast::<RigidBody>()).is_some_and(|it| it.body_type() != RigidBodyType::Static)
    };
    // A crowded level has too many bodies that never move.
    let nodes = match run.log.crowded {
        true => Vec::from_iter(whole.restless().filter(|(_, node)| moves(node))),
        false => Vec::from_iter(whole.pairs()),
    };
    for body in nodes
        .iter()
        .filter_map(|(_, node)| node.cast::<RigidBody>())
    {
        let (place, side, velocity) = (body.global_position(), body.side_vector(), body.lin_vel());
        let motion = [
            place.x,
            place.y,
            side.x,
            side.y,
            velocity.x,
            velocity.y,
            body.ang_vel(),
        ];
        // Adding zero turns -0.0 into 0.0.
        state.extend(motion.iter().flat_map(|value| (value + 0.0).to_le_bytes()));
        state.push(body.is_enabled().into());
    }
    let standing = mode.standing(graph)?;
    Ok(RunResult {
        outcome: standing.outcome.unwrap_or(Outcome::Timeout),
        ticks: run.tick(),
        score: standing.score,
        deaths: standing.deaths,
        state_hash: StateHash::of(&state),
    })
}
