//! Braziers, runes and timed plates.

use super::*;
use dungeon::puzzle::{BrazierPuzzle, PlatePuzzle, RunePuzzle};

fn burning(run: &Simulation) -> usize {
    let puzzle = run.script::<BrazierPuzzle>().puzzle();
    let mural = puzzle.mural.iter();
    mural.filter(|&&colour| puzzle.is_lit(colour)).count()
}

fn lit(run: &Simulation) -> Vec<bool> {
    let ring = &run.script::<RunePuzzle>().puzzle().ring;
    ring.iter().map(|rune| rune.is_lit).collect()
}

fn first_plate(run: &Simulation) -> dungeon_rules::puzzle::plates::Plate {
    run.script::<PlatePuzzle>().puzzle().plates[0]
}

#[test]
fn a_wrong_brazier_puts_them_all_out() {
    let mut dungeon = daily();
    let mut run = start(&mut dungeon, PuzzleKind::Braziers, 0);
    let touches = plan(run.graph()).unwrap();
    run.run_errands(&touches[..2]);
    assert_eq!(burning(&run), 2);
    run.run_errands(&touches[3..]);
    assert_eq!(burning(&run), 0);
    run.run_errands(&touches[1..]);
    assert_eq!((burning(&run), run.is_solved()), (0, false));
    assert!(run.finish(1));
}

#[test]
fn a_touch_flips_a_stone_and_its_neighbours_once() {
    let mut dungeon = daily();
    let mut run = start(&mut dungeon, PuzzleKind::Runes, 0);
    let (before, stone) = (lit(&run), run.script::<RunePuzzle>().puzzle().ring[0].cell);
    let mut flipped = before.clone();
    for neighbour in [before.len() - 1, 0, 1] {
        flipped[neighbour] ^= true;
    }
    run.run_errands(&[Errand::GoTo(stone.step(-1, 0))]);
    run.hold(RIGHT, 60);
    assert_eq!(lit(&run), flipped);
    // Hopping against it neither touches it again nor gets over it.
    for _ in 0..3 {
        run.hold(RIGHT.with(Button::Jump), 45);
        run.hold(RIGHT, 2);
    }
    assert_eq!((lit(&run), run.cell()), (flipped, stone.step(-1, 0)));
    run.hold(Input::toward(-1, 0), 3);
    run.hold(RIGHT, 9);
    assert_eq!(lit(&run), before);
}

#[test]
fn walking_along_a_stone_does_not_flip_it() {
    let mut dungeon = daily();
    let mut run = start(&mut dungeon, PuzzleKind::Runes, 0);
    let (before, stone) = (lit(&run), run.script::<RunePuzzle>().puzzle().ring[0].cell);
    run.run_errands(&[Errand::GoTo(stone.step(-1, -1))]);
    let alongside = dungeon::middle_of(stone.step(-1, -1)) + sim::space::Vec2::y() * 0.19;
    run.follow(|graph| walk::toward(graph, alongside));
    run.hold(RIGHT, 22);
    assert_eq!((lit(&run), run.cell()), (before, stone.step(1, -1)));
}

#[test]
fn a_plate_stays_down_for_a_few_seconds_and_a_jump_passes_over_it() {
    let mut dungeon = daily();
    let run_up = |run: &Simulation| {
        let obstacles = DungeonLevel::of(run.graph()).unwrap().room().obstacles();
        let is_clear = |dx| !obstacles.is_wall(first_plate(run).cell.step(dx, 0));
        [-1, 1]
            .into_iter()
            .find(|way| (-1..=4).all(|dx| is_clear(dx * way)))
    };
    let with_room = |seed| {
        Some((
            seed,
            run_up(&start(&mut dungeon, PuzzleKind::Plates, seed))?,
        ))
    };
    let (seed, way) = (0..30).find_map(with_room).unwrap();
    let mut run = start(&mut dungeon, PuzzleKind::Plates, seed);
    let cell = first_plate(&run).cell;
    run.run_errands(&[Errand::GoTo(cell.step(-way, 0))]);
    run.hold(Input::toward(way, 0).with(Button::Jump), 40);
    assert!((run.cell().x - cell.x) * way > 0);
    assert_eq!(first_plate(&run).ticks_left, 0);

    run.run_errands(&[Errand::GoTo(cell), Errand::GoTo(cell.step(way, 0))]);
    run.hold(STILL, 3 * 60);
    assert!(first_plate(&run).ticks_left > 0);
    run.hold(STILL, 7 * 60);
    assert_eq!(first_plate(&run).ticks_left, 0);
}

#[test]
fn the_plates_time_follows_the_hero_and_forgives_a_pause_but_not_a_stroll() {
    let mut dungeon = daily();
    for (seed, speed) in (0..12).zip([3.0, 5.5, 5.5, 10.0].into_iter().cycle()) {
        let mut solves = |stick: i32, pause: usize| {
            let mut run = start(&mut dungeon, PuzzleKind::Plates, seed);
            set_speed(&mut run, speed);
            for errand in plan(run.graph()).unwrap() {
                let (mut errands, tilt) = (Errands::new([errand]), |axis| i32::from(axis) * stick);
                run.follow(|graph| {
                    let input = errands.input(graph)?;
                    let [x, y] = [input.x, input.y].map(|axis| (tilt(axis) / 100) as i8);
                    ((x, y) != (0, 0)).then_some(Input { x, y, ..input })
                });
                run.hold(STILL, pause);
            }
            run.is_solved()
        };
        assert!(solves(100, 24), "seed {seed} at {speed}");
        assert!(!solves(50, 0), "seed {seed} at {speed}");
    }
}
