use super::*;
use check::difficulty::{Cause, Difficulty};
use proving_ground::gauging::{difficulty_of, mistakes};
use proving_ground::proving::tile;

fn measured(drawing: &str) -> Difficulty {
    difficulty_of(&PALETTE, drawing, |_| {}).unwrap()
}

#[test]
fn nobody_dies_on_level_ground_and_it_takes_about_as_long_as_the_route() {
    let difficulty = measured("@.................G\n###################");
    assert_eq!(difficulty.deaths, []);
    let section = difficulty.sections[0];
    assert_eq!(section.gave_up, 0);
    assert_near(section.median_seconds, section.route_seconds, 0.7);
}

#[test]
fn players_die_at_the_hard_jump_and_its_section_takes_longer() {
    let drawing = "\
@...........C............G
#####^###########^^^######";
    let difficulty = measured(drawing);
    let [easy, hard] = difficulty.sections[..] else {
        panic!("{difficulty}");
    };
    assert!(easy.mistakes < 0.2 && hard.mistakes > 0.2, "{difficulty}");
    assert!(
        hard.slowest_seconds > 1.5 * hard.route_seconds,
        "{difficulty}"
    );
    let deadliest = tile(difficulty.mistakes()[0].place);
    assert!((16.0..=21.0).contains(&deadliest.x), "{difficulty}");
    assert_eq!(measured(drawing), difficulty);
}

#[test]
fn a_death_that_the_way_needs_is_no_mistake() {
    let difficulty = measured("..........G\n......#####\n......#####\n.@....#####\n###########");
    assert!(difficulty.sections[0].needed_deaths > 0);
    assert!(difficulty.deaths.iter().any(|it| it.cause == Cause::Needed));
    assert!(mistakes(&difficulty) < 0.2, "{difficulty}");
}

#[test]
fn a_level_with_no_clear_has_no_figures() {
    let sealed = difficulty_of(&PALETTE, "....###\n.@..#G#\n#######", |_| {});
    assert!(sealed.unwrap_err().contains("sealed off"));
}

#[test]
fn a_way_that_no_planner_knows_is_played_too() {
    let difficulty = measured("#############\n.@..T.#.T..G.\n#############");
    let section = difficulty.sections[0];
    assert_eq!(
        (section.gave_up, section.mistakes),
        (0, 0.0),
        "{difficulty}"
    );
}
