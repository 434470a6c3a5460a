use super::course_of;
use dungeon_rules::course::{Course, Gait, NoCourse, Piece, Tuning};
use dungeon_rules::{Depth, Height, Legs, Order, Side, Tile};
use dungeon_tools::prove::courses::gaps::{Flaw, check};
use rules::grid::Cell;
use rules::party::PartySize;
use rules::seed::Seed;

fn legs(run_speed: f32, jump_height: f32, air_time: f32) -> Tuning {
    let legs = Legs {
        run_speed,
        jump_height,
        air_time,
        ..Legs::default()
    };
    Tuning {
        legs,
        ..Tuning::default()
    }
}

fn widest_leap(course: &Course) -> f32 {
    let leaps = course.route.iter().filter(|step| step.gait == Gait::Leap);
    leaps.map(|step| step.length()).fold(0.0, f32::max)
}

#[test]
fn every_gap_can_be_jumped_and_none_walked_between_any_two_sides() {
    let (tuning, mut seeds) = (Tuning::default(), (0..).map(Seed));
    for (entrance, exit) in Side::ALL
        .into_iter()
        .flat_map(|one| Side::ALL.map(|other| (one, other)))
    {
        for depth in Depth::ALL.into_iter().cycle().take(24) {
            let (seed, party) = (seeds.next().unwrap(), PartySize::ALONE);
            let order = Order {
                seed,
                entrance,
                exits: vec![exit],
                depth,
                party,
            };
            let course = Course::lay_out(&order, &tuning);
            if entrance == exit {
                assert_eq!(course, Err(NoCourse::Exits));
                continue;
            }
            let course = course.unwrap();
            assert_eq!(check(&course, tuning.legs), Ok(()), "{order:?}");
            assert!(
                course
                    .route
                    .windows(2)
                    .all(|pair| pair[0].to == pair[1].from)
            );

            let (tiles, doorways) = (&course.plan.tiles, &course.plan.doorways);
            assert_eq!([doorways[0].side, doorways[1].side], [entrance, exit]);
            for (cell, tile) in tiles.iter() {
                let faces =
                    |side: Side| tiles.get(cell.step(side.step().0, side.step().1)).is_none();
                match doorways.iter().find(|doorway| doorway.cell == cell) {
                    Some(doorway) => {
                        assert!(faces(doorway.side));
                        assert_eq!(course.plan.floor_at(doorway.inside()), Some(Height(0)));
                    }
                    None => assert!(tile == Tile::Wall || !Side::ALL.into_iter().any(faces)),
                }
            }
        }
    }
}

#[test]
fn courses_follow_the_heros_numbers() {
    let usual = widest_leap(&course_of(2, &Tuning::default()));
    assert!(widest_leap(&course_of(2, &legs(3.5, 0.8, 0.65))) < usual);
    assert!(widest_leap(&course_of(2, &legs(5.5, 0.8, 1.0))) > usual);
    let low = legs(5.5, 0.4, 0.65);
    assert!((0..10).all(|seed| {
        course_of(seed, &low)
            .route
            .iter()
            .all(|step| step.gait != Gait::Ledge)
    }));

    for speed in [3.0, 4.5, 7.0, 10.0] {
        for (height, seconds) in [(0.4, 0.8), (0.8, 0.65), (1.3, 0.5), (2.0, 1.2)] {
            let tuning = legs(speed, height, seconds);
            for seed in 0..4 {
                assert_eq!(
                    check(&course_of(seed, &tuning), tuning.legs),
                    Ok(()),
                    "{seed} {tuning:?}"
                );
            }
        }
    }
}

#[test]
fn legs_that_can_jump_no_gap_are_refused() {
    let order = Order::by_itself(Seed(0), PartySize::ALONE);
    assert_eq!(
        Course::lay_out(&order, &legs(5.5, 0.8, 0.2)),
        Err(NoCourse::JumpTooShort)
    );
    assert_eq!(
        Course::lay_out(&order, &legs(f32::NAN, 0.8, 0.65)),
        Err(NoCourse::NothingFits)
    );
}

#[test]
fn the_checker_refuses_a_wide_gap_a_diagonal_step_and_too_few_jumps() {
    let (course, legs) = (course_of(2, &Tuning::default()), Legs::default());
    let slower = Legs {
        run_speed: 4.0,
        ..legs
    };
    assert!(matches!(
        check(&course, slower),
        Err(Flaw::TooWide { width: 3, .. })
    ));

    // Two tiles in the rock, with one tile between their corners each way.
    let mut stepped = course.clone();
    let is_rock = |cell: Cell| {
        (-3..6).all(|dx| (-3..6).all(|dy| course.plan.floor_at(cell.step(dx, dy)).is_none()))
            && course.plan.tiles.get(cell.step(2, 2)) == Some(Tile::Wall)
    };
    let (from, _) = course
        .plan
        .tiles
        .iter()
        .find(|&(cell, _)| is_rock(cell))
        .unwrap();
    stepped.plan.tiles.set(from, Tile::Floor(Height(0)));
    stepped
        .plan
        .tiles
        .set(from.step(2, 2), Tile::Floor(Height(0)));
    assert_eq!(
        check(&stepped, legs),
        Err(Flaw::Walkable {
            from,
            to: from.step(2, 2)
        })
    );

    let mut short = course;
    short.route.truncate(4);
    assert!(matches!(check(&short, legs), Err(Flaw::FewJumps(_))));
}

#[test]
fn later_courses_have_more_to_dodge() {
    let [early, middle, late] = Depth::ALL.map(|depth| {
        let pieces = |seed| {
            let order = Order {
                depth,
                ..Order::by_itself(Seed(seed), PartySize::ALONE)
            };
            Course::lay_out(&order, &Tuning::default())
                .unwrap()
                .pieces
                .len()
        };
        (0..30).map(pieces).sum::<usize>()
    });
    assert!(early < middle && middle < late, "{early} {middle} {late}");
}

#[test]
fn platforms_and_lifts_wait_long_enough_to_walk_on_whatever_their_prefabs_say() {
    let mut tuning = legs(3.0, 0.8, 0.65);
    (tuning.platform.wait, tuning.lift.wait) = (0.0, 0.0);
    let pieces = (0..10).flat_map(|seed| course_of(seed, &tuning).pieces);
    let waits = pieces.filter_map(|piece| match piece {
        Piece::Platform(shuttle) | Piece::Lift(shuttle) => Some(shuttle.wait),
        _ => None,
    });
    assert!(waits.min() >= Some(90));
}
