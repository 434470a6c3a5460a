use super::{InCourse, seed_with, start, tune_hero};
use crate::setups::daily;
use dungeon::course::CourseKit;
use dungeon::{Contents, DungeonLevel, Stay};
use dungeon_rules::Order;
use dungeon_rules::course::Gait;
use dungeon_tools::bot::course::Jumps;
use dungeon_tools::prove::courses::{Trial, setup, trial};
use fyrox::graph::NodeMapping;
use fyrox::resource::model::{Model, ModelResource};
use proving_ground::playground::{Playground, STILL};
use rules::party::PartySize;
use rules::run::Outcome;
use rules::seed::Seed;
use sim::Run;
use sim::scripts;
use std::collections::BTreeSet;

fn play(playground: &mut Playground, seed: u64, jumps: Jumps) -> Trial {
    trial(
        &mut playground.engine,
        &playground.level,
        setup(Seed(seed), PartySize::ALONE),
        jumps,
    )
    .unwrap()
}

#[test]
fn the_bot_clears_courses_with_every_piece_when_it_jumps_a_tenth_early_or_late() {
    let mut playground = daily();
    for lateness in [-0.1, 0.1] {
        let mut pieces = BTreeSet::new();
        for seed in 100..110 {
            let trial = play(&mut playground, seed, Jumps::Late(lateness));
            assert_eq!(trial.failure, None, "seed {seed}, {lateness} s late");
            pieces.extend(trial.pieces);
        }
        assert_eq!(pieces.len(), 8, "{pieces:?}");
    }
}

#[test]
fn a_bot_that_cannot_jump_or_is_far_too_late_clears_none() {
    let mut playground = daily();
    for seed in 0..20 {
        for jumps in [Jumps::Never, Jumps::Late(0.35)] {
            let failure = play(&mut playground, seed, jumps).failure;
            assert!(
                failure.unwrap().starts_with("the bot fell"),
                "seed {seed}, {jumps:?}"
            );
        }
    }
}

#[test]
fn a_gap_widened_past_the_jump_fails_the_proof() {
    let mut playground = daily();
    let file = "data/prefabs/dungeon/course/kit.rgs";
    let mut kit = playground.engine.assets().scene(file.as_ref()).unwrap();
    let root = kit.graph.get_root();
    *scripts::of_mut::<CourseKit>(&mut kit.graph, root)
        .unwrap()
        .extra_gap = 2;
    let kit = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, kit));
    let file = "data/prefabs/dungeon/styles/stone.rgs";
    let mut style = playground.engine.assets().scene(file.as_ref()).unwrap();
    let root = style.graph.get_root();
    let script = scripts::of_mut::<dungeon::DungeonStyle>(&mut style.graph, root);
    *script.unwrap().course_kit = Some(kit);
    let style = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, style));
    let graph = &mut playground.level.scene.graph;
    let catalogue = scripts::of_mut::<dungeon::catalogue::Catalogue>(graph, graph.get_root());
    catalogue.unwrap().styles.fill(Some(style));
    let (seed, _) = seed_with(&mut playground, |course| {
        let first = course.route.iter().find(|step| step.gait == Gait::Leap);
        first.copied().filter(|step| step.length() == 7.0)
    });
    let failure = play(&mut playground, seed, Jumps::OnTime).failure.unwrap();
    assert!(
        failure.contains("the bot fell") && failure.contains("the gap of 5 tiles"),
        "{failure}"
    );
}

#[test]
fn the_bot_clears_the_courses_of_a_retuned_hero() {
    let mut playground = daily();
    let tunings = [
        (3.0, 0.8, 0.65),
        (8.0, 1.2, 0.8),
        (5.5, 0.45, 0.9),
        (7.0, 0.7, 0.45),
    ];
    for (seed, (speed, height, seconds)) in (0..).zip(tunings) {
        tune_hero(&mut playground, |hero| {
            (*hero.run_speed, *hero.jump_height, *hero.air_time) = (speed, height, seconds);
        });
        for jumps in [Jumps::Late(-0.1), Jumps::Late(0.1)] {
            assert_eq!(
                play(&mut playground, seed, jumps).failure,
                None,
                "{speed} {jumps:?}"
            );
        }
    }
}

#[test]
fn a_course_can_replace_the_room_at_any_tick_and_be_played_from_either_end() {
    let mut playground = daily();
    for (seed, doorway) in [(7, 0), (8, 1), (9, 1)] {
        let mut run = start(&mut playground, 0);
        run.keep(STILL, 37 * seed as u32);
        let order = Order::by_itself(Seed(seed), PartySize::ALONE);
        let stay = Stay {
            contents: Contents::Course,
            order,
            doorway,
        };
        Run::with(run.graph_mut(), |graph, run| {
            dungeon::enter(graph, run, stay)
        })
        .unwrap();
        assert_eq!(scripts::all::<CourseKit>(run.graph()).count(), 1);
        if doorway == 1 {
            super::levers::pull_all(&mut run);
            let entrance = DungeonLevel::of(run.graph()).unwrap().room().doors()[0];
            let door = scripts::of_mut::<dungeon::Door>(run.graph_mut(), entrance);
            door.unwrap().set_state(dungeon::DoorState::Open);
        }
        let (mut bot, mut ticks) = (dungeon_tools::bot::course::bot(), 0..6_000);
        run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        let result = run.result().unwrap();
        assert_eq!(
            (result.outcome, run.hero().falls() + run.hero().hits()),
            (Outcome::Cleared, 0),
            "seed {seed}"
        );
    }
}

#[test]
fn a_changed_level_builds_the_room_again_by_its_new_numbers() {
    let (mut playground, mut retuned) = (daily(), daily());
    tune_hero(&mut retuned, |hero| *hero.run_speed = 8.0);
    let mut run = start(&mut playground, 3);
    super::levers::pull_all(&mut run);
    let carried = retuned.level.carry_on(run.graph()).unwrap();
    assert_ne!(
        CourseKit::of(&carried.graph).unwrap().course(),
        run.course()
    );
    assert!(DungeonLevel::of(&carried.graph).unwrap().room().is_solved());
}
