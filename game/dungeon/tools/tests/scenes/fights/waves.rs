use super::*;
use dungeon::fight::FightStatus;
use dungeon::{Door, DoorState};
use dungeon_tools::bot::{Skill, bot_with};
use fyrox::graph::SceneGraph;
use rules::input::{Button, Seat};
use std::collections::HashSet;

/// Fells each enemy as it appears, and gives what each wave was worth.
fn points_by_wave(run: &mut Simulation, input: Input) -> Vec<u32> {
    let (mut points, mut seen) = (Vec::new(), HashSet::new());
    while let Some(FightStatus::Wave { number, of }) = fight::status(run.graph()) {
        let graph = run.graph();
        assert!(now(graph) < 30_000, "the fight does not end");
        assert!(scripts::all::<Door>(graph).all(|(_, door)| door.state() != DoorState::Open));
        points.resize(of as usize, 0);
        let new = foes(graph).filter(|(node, _)| seen.insert(*node));
        points[number as usize - 1] += new.map(|(_, enemy)| *enemy.cost).sum::<u32>();
        run.fell_all();
        run.endure(input);
    }
    assert!(is_solved(run.graph()));
    points
}

#[test]
fn waves_build_up_behind_shut_doors_and_grow_with_the_party_and_the_difficulty() {
    let mut playground = daily();
    let mut total = |players, difficulty, input| {
        let mut run = playground.begin(setup(1, players, difficulty, Outing::Fight));
        let points = points_by_wave(&mut run, input);
        assert!(points.last().unwrap() > &(points[0] * 3 / 2), "{points:?}");
        points.iter().sum::<u32>()
    };
    let [relaxed, normal, hard] = Difficulty::ALL.map(|difficulty| total(1, difficulty, STILL));
    assert!(relaxed < normal && normal < hard);
    assert!(total(3, Difficulty::Normal, STILL) > normal * 3 / 2);
    let leaves = STILL.with_seat(Seat::Second, STILL.with(Button::Leave));
    assert_eq!(total(2, Difficulty::Normal, leaves), normal);
}

#[test]
fn a_hero_who_stands_still_loses_on_every_difficulty() {
    let mut playground = daily();
    for seed in 0..9 {
        let difficulty = Difficulty::ALL[seed as usize % 3];
        let mut run = playground.begin(setup(seed, 1, difficulty, Outing::Fight));
        let is_wiped = |graph: &Graph| DungeonLevel::of(graph).unwrap().is_wiped();
        run.steer(|graph| (!is_wiped(graph) && now(graph) < 7_200).then_some(STILL))
            .unwrap();
        assert!(is_wiped(run.graph()), "seed {seed}");
    }
}

#[test]
fn bots_win_and_their_fights_replay_exactly() {
    let mut playground = daily();
    for (setup, skill) in [
        (setup(2, 1, Difficulty::Hard, Outing::Boss), Skill::Perfect),
        (
            setup(3, 2, Difficulty::Relaxed, Outing::Fight),
            Skill::Human(Seed(1)),
        ),
    ] {
        let (mut run, mut bot) = (playground.begin(setup.clone()), bot_with(skill));
        let tape = run
            .steer(|graph| (!is_solved(graph) && now(graph) < 20_000).then(|| bot(graph)))
            .unwrap();
        assert!(is_solved(run.graph()) && DungeonLevel::of(run.graph()).unwrap().wipes() == 0);
        let result = run.result().unwrap();
        drop(run);
        let mut again = playground.begin(setup);
        again.play(tape.inputs()).unwrap();
        assert_eq!(again.result().unwrap(), result);
    }
}

#[test]
fn a_wounded_enemy_changes_the_state_hash() {
    let mut playground = daily();
    let mut run = playground.begin(alone(0, Outing::Fight));
    run.until(STILL, |graph| foes(graph).any(|foe| foe.1.can_be_hit()));
    let before = run.result().unwrap().state_hash;
    run.hit_first(1.0);
    assert_ne!(run.result().unwrap().state_hash, before);
}

#[test]
fn a_fight_ends_whatever_numbers_its_kit_has() {
    let mut playground = daily();
    for number in [0.0, -1.0, f32::NAN, f32::NEG_INFINITY] {
        let mut run = playground.begin(setup(0, 2, Difficulty::Normal, Outing::Fight));
        let kit = run.kit();
        for field in [
            &mut kit.first_wave_crowd,
            &mut kit.last_wave_crowd,
            &mut kit.first_wave_points,
            &mut kit.last_wave_points,
            &mut kit.numbers_per_friend,
            &mut kit.health_per_friend,
            &mut kit.points_per_heart,
            &mut kit.spawn_seconds,
            &mut kit.elbow_room,
        ] {
            **field = number;
        }
        points_by_wave(&mut run, STILL);
    }
}

#[test]
fn an_enemy_that_a_marker_names_comes_there_with_the_first_wave() {
    let mut room = Playground::of_file("data/rooms/stone/fallen_gallery.rgs");
    let slime = enemy_named(&room, "slime");
    let nodes = room.level.scene.graph.linear_iter_mut();
    let mut markers = nodes.filter_map(|node| node.try_get_script_mut::<dungeon::RoomMarker>());
    *markers.find(|it| *it.kind == "enemy").unwrap().enemy = Some(slime);
    drop(markers);
    let named = |graph: &Graph| {
        let markers = DungeonLevel::of(graph).unwrap().room().enemy_markers(graph);
        markers.into_iter().find(|(_, prefab)| prefab.is_some())
    };
    let mut run = room.begin(alone(0, Outing::Fight));
    run.until(STILL, |graph| foes(graph).count() > 0);
    let (graph, (cell, prefab)) = (run.graph(), named(run.graph()).unwrap());
    let place = dungeon::middle_of(cell);
    assert!(
        foes(graph).any(|(node, enemy)| enemy.place() == place && graph[node].resource() == prefab)
    );
}
