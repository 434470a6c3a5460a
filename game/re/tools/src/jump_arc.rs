//! Measuring the hero's jump by making one, so that the figures follow any tuning.

use crate::palette::PALETTE;
use check::headless::{Headless, Simulation};
use check::sketch::Draft;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameError;
use fyrox::scene::{dim2::collider::Collider, graph::Graph};
use re::{ReLevel, SquareHero};
use rules::input::{Button, Input};
use rules::proof::JumpArc;
use rules::run::Setup;
use rules::sketch::Sketch;
use rules::tick::ticks_in;
use sim::problem::FileProblem;
use sim::scripts;
use sim::space::{Vec2, mirror, move_to, place_of};
use sim::{Level, Run, Terrain};

/// An arc is followed this far below its take-off, in tiles, or for this long.
const DEPTH: usize = 8;
const MOST_SECONDS: f32 = 15.0;
/// How long a quick tap holds the key.
const TAP_TICKS: u32 = 3;
const RIGHT: Input = Input::toward(1, 0);

/// `None` for another mode's level. Only the level's hero and gravity are used, so the rest of it may
/// be unfinished. With no hero, the prefab's is measured.
pub fn measure(headless: &mut Headless, level: &Level) -> Result<Option<JumpArc>, FileProblem> {
    if ReLevel::of(&level.scene.graph).is_err() {
        return Ok(None);
    }
    let (runway, run_up_ticks) = runway_for(headless, level)?;
    let mut arc = |hold| {
        leap(
            &mut headless.start(&runway, Setup::default())?,
            run_up_ticks,
            hold,
        )
    };
    Ok(Some(JumpArc {
        full: arc(u32::MAX)?,
        short: arc(TAP_TICKS)?,
    }))
}

/// A level floor with the level's hero on it, and the ticks that it needs to reach full speed.
fn runway_for(headless: &Headless, level: &Level) -> Result<(Level, u32), FileProblem> {
    let hero = scripts::all::<SquareHero>(&level.scene.graph).next();
    let tuning = hero.map_or_else(SquareHero::default, |(_, script)| script.clone());
    let seconds = (*tuning.speed / *tuning.acceleration + 0.2).clamp(0.5, MOST_SECONDS);
    let length = (*tuning.speed * seconds).clamp(0.0, 2_000.0) as usize + 12;
    let drawing = format!(
        "....@\n.\n{}\n{}G",
        "#".repeat(length),
        ".\n".repeat(DEPTH + 4)
    );
    let sketch =
        Sketch::parse(drawing.as_bytes()).map_err(|error| FileProblem::new(&level.file, error))?;

    let mut runway = headless.load(&PALETTE.template())?;
    runway.scene = Draft::from_sketch(&headless.assets(), &PALETTE, &sketch)?.scene;
    runway.file.clone_from(&level.file);
    transplant(&level.scene.graph, &mut runway.scene.graph)
        .map_err(|error| FileProblem::new(&level.file, error.kind))?;
    Ok((runway, ticks_in(seconds)))
}

fn transplant(from: &Graph, to: &mut Graph) -> Result<(), GameError> {
    *scripts::of_mut::<ReLevel>(to, to.get_root())?.gravity = *ReLevel::of(from)?.gravity;
    *to.physics2d.integration_parameters = *from.physics2d.integration_parameters;
    let Some((hero, _)) = scripts::all::<SquareHero>(from).next() else {
        return Ok(());
    };
    let (stand_in, _) = scripts::the_one::<SquareHero>(to, "re/hero").map_err(GameError::str)?;
    let start = place_of(&to[stand_in]);
    to.remove_node(stand_in);
    let (copy, _) = from.copy_node(
        hero,
        to,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    move_to(to, copy, start);
    Ok(())
}

fn leap(
    run: &mut Simulation,
    run_up_ticks: u32,
    hold_ticks: u32,
) -> Result<Vec<[f32; 2]>, FileProblem> {
    let run_until_grounded = |run: &mut Simulation, input| {
        let mut ticks = 0..ticks_in(MOST_SECONDS);
        run.steer(|graph| ticks.next().filter(|_| !is_grounded(graph)).map(|_| input))
    };
    run_until_grounded(run, Input::default())?;
    run.play(std::iter::repeat_n(RIGHT, run_up_ticks as usize))?;
    run_until_grounded(run, RIGHT)?;

    let (take_off, mut arc) = (place(run.graph()), vec![[0.0; 2]]);
    for tick in 0..ticks_in(MOST_SECONDS) {
        run.step(if tick < hold_ticks {
            RIGHT.with(Button::Jump)
        } else {
            RIGHT
        })?;
        if tick == 0 {
            dissolve_walls(run.graph_mut());
        }
        let moved = mirror(place(run.graph()) - take_off);
        // So fast a fall may leave the level, from which the hero comes back at the start.
        if ReLevel::of(run.graph()).is_ok_and(|level| level.journey().deaths > 0) {
            break;
        }
        arc.push(moved.into());
        if moved.y < -(DEPTH as f32) {
            break;
        }
    }
    Ok(arc)
}

fn place(graph: &Graph) -> Vec2 {
    Run::of(graph).map_or(Vec2::zeros(), Run::focus)
}

fn is_grounded(graph: &Graph) -> bool {
    scripts::all::<SquareHero>(graph).any(|(_, hero)| hero.ticks_off_ground() == Some(0))
}

/// Lets the arc go on through the floor, and past the fence around the level.
fn dissolve_walls(graph: &mut Graph) {
    let walls = graph
        .find_by_name_from_root(Terrain::BODY)
        .map(|(_, body)| body.children().to_vec());
    for wall in walls.into_iter().flatten() {
        if let Some(collider) = graph[wall].cast_mut::<Collider>() {
            collider.set_is_sensor(true);
        }
    }
}
