//! Conveyors, teleporters, keys and locks from above, and scripts that move the hero themselves.

use fyrox::scene::dim2::rigidbody::RigidBody;
use gauntlet::{GauntletLevel, PX_PER_TILE};
use props::Pulse;
use proving_ground::playground::*;
use rules::grid::Cell;
use rules::input::Input;
use rules::proof::Answer;
use rules::run::Outcome;
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to};
use std::time::Duration;

const LEFT: Input = Input::toward(-1, 0);

#[test]
fn a_conveyor_carries_the_hero_its_way_and_walls_stop_it() {
    for (belt, end) in [
        (">", [5.2, 3.0]),
        ("<", [0.8, 3.0]),
        ("A", [3.0, 5.2]),
        ("v", [3.0, 0.8]),
    ] {
        let row = format!("#{}#\n", belt.repeat(5));
        let drawing = format!("#######\n{}#######\nG@", row.repeat(5));
        let mut playground = Playground::drawn(&drawing);
        let mut run = playground.start();
        // The drawing has one more row under the room.
        let (hero, origin) = (run.hero_node(), Vec2::y());
        run.graph_mut()
            .set_global_position(hero, mirror(origin.add_scalar(3.0)).push(0.0));
        run.hold(STILL, 31);
        let gone = run.hero_px() / PX_PER_TILE - origin.add_scalar(3.0);
        assert_near(gone.norm(), 1.5, 0.05);
        run.hold(STILL, 60);
        assert_near(
            (run.hero_px() / PX_PER_TILE - origin - Vec2::from(end)).norm(),
            0.0,
            0.05,
        );
    }
}

#[test]
fn a_teleporter_sends_the_hero_once_at_any_speed() {
    let mut playground = Playground::drawn("##############\n#@..T.#.T...G#\n##############");
    for boosts in [0, 5, 20] {
        let mut run = playground.start_with(0, boosts);
        run.hold(RIGHT, 150);
        assert_eq!(run.life().outcome(), Some(Outcome::Cleared));
    }
}

#[test]
fn a_lock_stops_the_hero_until_it_has_the_key() {
    let mut playground = Playground::drawn("#########\n#k.@.L.G#\n#########");
    let mut run = playground.start();
    run.hold(RIGHT, 90);
    assert_near(run.hero_px().x / PX_PER_TILE, 4.2, 0.05);
    run.hold(LEFT, 50);
    run.hold(RIGHT, 120);
    assert_eq!(run.life().outcome(), Some(Outcome::Cleared));
}

#[test]
fn the_check_clears_a_level_with_its_teleporters_or_key_and_not_without() {
    for (part, drawing, otherwise) in [
        ('T', "##########\n#G.T#.@.T#\n##########", "walls"),
        ('k', "#########\n#k.@.L.G#\n#########", "solid things"),
    ] {
        Playground::drawn(drawing).cleared();
        Playground::drawn(&drawing.replace(part, ".")).impossible(otherwise);
    }
}

#[test]
fn the_check_clears_a_corridor_of_traps_only_with_the_speed_of_a_conveyor() {
    let corridor = |floor: &str| {
        let drawing = format!("#############\n#@.{}..G#\n#############", floor.repeat(6));
        Playground::edited(&drawing, |draft| {
            for x in 3..9 {
                let trap = draft
                    .place("gauntlet/trap", "Hazards", Cell { x, y: 1 })
                    .unwrap();
                let pulse = sim::scripts::of_mut::<Pulse>(&mut draft.scene.graph, trap).unwrap();
                (*pulse.safe_seconds, *pulse.warning_seconds) = (1.0, 0.2);
            }
        })
    };
    corridor(">").cleared();
    let check = corridor(".").check_with(None, Duration::from_secs(2));
    assert!(
        matches!(check.answer, Answer::NotFound { .. }),
        "{:?}",
        check.answer
    );
}

#[derive(Clone, Copy, Debug, Default)]
enum Means {
    #[default]
    Position,
    Velocity,
    Launch,
}

/// Sends the hero rightwards once, on the tenth tick.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7101")]
#[visit(optional)]
struct Shove {
    #[reflect(hidden)]
    #[visit(skip)]
    means: Means,
}

impl Behaviour for Shove {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if let Some(hero) = tick.hero().filter(|_| tick.run.tick() == 10) {
            let right = mirror(Vec2::x());
            match self.means {
                Means::Position => move_to(tick.graph, hero.node, hero.place + right * 5.0),
                Means::Velocity => {
                    let body = tick.graph.try_get_mut_of_type::<RigidBody>(hero.node)?;
                    body.set_lin_vel(right * 20.0);
                }
                Means::Launch => tick.launch(&hero, right * 20.0),
            }
        }
        Ok(())
    }
}

impl_script!(Shove);

#[test]
fn a_script_moves_the_hero_by_any_means_whether_it_runs_before_or_after_the_heros() {
    for means in [Means::Position, Means::Velocity, Means::Launch] {
        for is_first in [true, false] {
            let mut playground = Playground::drawn("@.........G");
            let graph = &mut playground.level.scene.graph;
            let (root, _) = sim::scripts::all::<GauntletLevel>(graph).next().unwrap();
            let (last, _) = graph.pair_iter().last().unwrap();
            graph[if is_first { root } else { last }].add_script(Shove { means });
            let mut run = playground.start();
            run.hold(STILL, 60);
            assert_near(run.hero_px().x / PX_PER_TILE, 5.1, 0.15);
        }
    }
}
