use super::*;
use rules::input::Input;
use turtle::Lane;

const UP: Input = Input::toward(0, 1);
const DOWN: Input = Input::toward(0, -1);

fn tap(y: i16) -> Input {
    Input {
        tap_y: Some(y),
        ..STILL
    }
}

fn after(run: &mut Simulation, input: Input, ticks: usize) -> i32 {
    run.hold(input, ticks);
    run.hold(STILL, 20);
    turtle_y(run)
}

#[test]
fn a_key_or_a_swipe_moves_one_lane_and_never_off_the_last() {
    let mut sea = calm_sea();
    let mut run = sea.start();
    let presses = [
        (STILL, 1),
        (UP, 1),
        (UP, 1),
        (DOWN, 60),
        (DOWN, 1),
        (DOWN, 1),
    ];
    assert_eq!(
        presses.map(|(input, ticks)| after(&mut run, input, ticks)),
        [160, 100, 100, 160, 220, 220]
    );
}

#[test]
fn a_tap_goes_to_the_nearest_lane() {
    let mut sea = calm_sea();
    let mut run = sea.start();
    assert_eq!(
        [125, 200, 135, i16::MIN, i16::MAX].map(|y| after(&mut run, tap(y), 1)),
        [100, 220, 160, 100, 220]
    );
}

#[test]
fn a_lane_is_where_the_designer_puts_its_node() {
    let mut sea = calm_sea();
    let graph = &mut sea.level.scene.graph;
    let (top, _) = scripts::all::<Lane>(graph).next().unwrap();
    graph[top].local_transform_mut().offset(Vec2::y().push(0.0));
    assert_eq!(after(&mut sea.start(), UP, 1), 84);
}

#[test]
fn a_level_with_one_lane_says_what_it_needs() {
    let mut sea = sea();
    let graph = &mut sea.level.scene.graph;
    let lanes: Vec<_> = scripts::all::<Lane>(graph).map(|(lane, _)| lane).collect();
    lanes[1..].iter().for_each(|&lane| graph.remove_node(lane));
    let problem = sea.level.start(Setup::default()).err().unwrap();
    assert!(problem.to_string().contains("two lanes"), "{problem}");
}
