use super::*;
use check::content::Content;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn new_numbers_reach_the_round_that_is_on() {
    let (mut changed, mut study) = (study("50 60"), study("100"));
    let mut window = Window::open(&mut study);
    window.play("aha");
    window.spell("ah");
    let rules = script::<WordsRules>(&mut changed.level);
    (*rules.plays, *rules.hand_size) = (6, 14);
    *rules.letter_points = "a=2 bcdefghijklmnopqrstuvwxyz=10".into();
    *window.run.graph_mut() = changed.level.carry_on(window.run.graph()).unwrap().graph;
    window.frame();
    assert!(window.run.run().is_tuned());
    assert_eq!(window.read("Target/Points"), "6 / 50");
    assert_eq!(window.read("Play/Count"), "5");
    assert!(window.panel().is_visible("Hand14"));
    window.play("a");
    assert_eq!(window.read("Played"), "AHA 6 · AHA 14");
}

#[test]
fn a_slip_in_a_list_is_a_warning_and_keeps_the_level_from_starting() {
    let warnings = |study: &Playground| -> Vec<_> {
        let (content, engine) = (Content::of(&study.level.scene.graph), &study.engine.engine);
        let found = game::TOOLBOX.warnings(content, &engine.resource_manager);
        found.into_iter().map(|warning| warning.message).collect()
    };
    assert_eq!(warnings(&Playground::of_file(LEVEL)), [""; 0]);

    let mut study = study("40 6o");
    let problem = study
        .level
        .start(Setup::default())
        .err()
        .unwrap()
        .to_string();
    assert!(problem.starts_with(LEVEL) && problem.contains("Targets") && problem.contains("6o"));
    assert!(warnings(&study)[0].starts_with("Mend its Targets"));
    let level = script::<WordsLevel>(&mut study.level);
    (*level.targets, *level.twist_rounds) = ("40 60".into(), "3".into());
    assert_eq!(
        warnings(&study),
        ["Mend its Twist Rounds: there is no round 3."]
    );
}

#[test]
fn the_shipped_run_has_twelve_rounds_five_slots_six_twists_and_bonus_rounds() {
    let level = Playground::of_file(LEVEL).level;
    let graph = &level.scene.graph;
    let tuning = WordsLevel::of(graph).unwrap().tuning(graph).unwrap();
    assert!(tuning.targets.len() >= 12 && tuning.targets.is_sorted_by(|a, b| a < b));
    assert!(tuning.twist_rounds.len() >= 6 && !tuning.bonus_rounds.is_empty());
    assert_eq!(tuning.modifier_slots, 5);
}

#[test]
fn a_panic_in_the_middle_of_a_change_leaves_the_game_as_it_was() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    let (before, graph) = (window.game().clone(), window.run.graph_mut());
    let half_made = |game: &mut Game| {
        game.table.gain_coins(5);
        panic!("a perk's mistake")
    };
    assert!(catch_unwind(AssertUnwindSafe(|| WordsLevel::change(graph, half_made))).is_err());
    assert_eq!(window.game(), &before);
}
