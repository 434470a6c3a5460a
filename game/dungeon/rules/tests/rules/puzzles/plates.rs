use super::*;
use dungeon_rules::puzzle::plates::{Event, Pace, Plates};
use std::collections::HashMap;

fn generate(order: &Order) -> (Hall, Plates) {
    let hall = hall(PuzzleKind::Plates, order);
    let puzzle = Plates::generate(order, &hall);
    (hall, puzzle)
}

fn pace(run_speed: f32) -> Pace {
    Pace {
        run_speed,
        spare_share: 0.2,
        spare_seconds: 0.5,
    }
}

/// By improving every cell until none improves.
fn distances(hall: &Hall, from: Cell) -> HashMap<Cell, f32> {
    let (mut known, mut changed) = (HashMap::from([(from, 0.0)]), vec![from]);
    while !changed.is_empty() {
        for cell in std::mem::take(&mut changed) {
            for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
                let next = cell.step(dx, dy);
                let distance = known[&cell] + ((dx * dx + dy * dy) as f32).sqrt();
                let swept = [next, cell.step(dx, 0), cell.step(0, dy)];
                if known.get(&next).is_none_or(|&old| distance < old - 1e-4)
                    && swept.iter().all(|&cell| is_open(hall, cell))
                {
                    known.insert(next, distance);
                    changed.push(next);
                }
            }
        }
    }
    known
}

fn shortest_tour(from: Cell, left: &[Cell], table: &HashMap<Cell, HashMap<Cell, f32>>) -> f32 {
    let through = |&next: &Cell| {
        let rest: Vec<_> = left.iter().copied().filter(|&cell| cell != next).collect();
        table[&from][&next] + shortest_tour(next, &rest, table)
    };
    left.iter().map(through).reduce(f32::min).unwrap_or(0.0)
}

/// Walks from plate to plate at `speed`, out of the puzzle's sight in between.
fn is_solved_at(hall: &Hall, puzzle: &Plates, pace: Pace, speed: f32) -> bool {
    let mut played = puzzle.clone();
    played.tick(&[standing_on(puzzle.plates[0].cell)], pace);
    for leg in puzzle.plates.windows(2) {
        let ticks = distances(hall, leg[0].cell)[&leg[1].cell] / speed * 60.0;
        for _ in 1..ticks.ceil() as u32 {
            played.tick(&[far_away()], pace);
        }
        played.tick(&[standing_on(leg[1].cell)], pace);
    }
    played.is_solved()
}

fn check(order: &Order, hall: &Hall, puzzle: &Plates, speed: f32) -> Verdict {
    let cells: Vec<_> = puzzle.plates.iter().map(|plate| plate.cell).collect();
    let reached = check_hall(order, hall, &[])?;
    require(
        cells.iter().all(|cell| reached.contains(cell)),
        "a plate is out of reach",
    )?;
    require(!puzzle.is_solved(), "it starts solved")?;
    let is_solved = |share| is_solved_at(hall, puzzle, pace(speed), speed * share);
    require(is_solved(1.0 / 1.2), "it leaves no room for a person")?;
    require(!is_solved(0.5), "a dawdler solves it")?;
    let table = (cells.iter().map(|&cell| (cell, distances(hall, cell)))).collect();
    let tours = cells
        .iter()
        .map(|&from| shortest_tour(from, &cells, &table));
    let error = tours.fold(f32::MAX, f32::min) - puzzle.walk_length;
    require(error.abs() < 0.01, "its walk is not the shortest")
}

#[test]
fn the_time_follows_the_walk_and_the_heros_speed() {
    let mut detours = 0;
    for (order, speed) in orders(600).zip([3.0, 5.0, 6.5, 9.0, 12.0].into_iter().cycle()) {
        let (hall, puzzle) = generate(&order);
        assert_eq!(check(&order, &hall, &puzzle, speed), Ok(()), "{order:?}");
        detours += u32::from(puzzle.walk_length.fract() != 0.0);
        assert_eq!((hall, puzzle), generate(&order));
    }
    assert!(detours > 300, "obstacles lengthen only {detours} walks");
}

#[test]
fn the_checker_refuses_too_little_time_and_too_much() {
    for (share, why) in [
        (0.8, "it leaves no room for a person"),
        (2.0, "a dawdler solves it"),
    ] {
        let (hall, mut puzzle) = generate(&an_order());
        puzzle.walk_length *= share;
        assert_eq!(check(&an_order(), &hall, &puzzle, 6.0), Err(why));
    }
}

#[test]
fn a_plate_counts_from_when_it_is_left() {
    let (_, mut puzzle) = generate(&an_order());
    let (cell, hold) = (puzzle.plates[0].cell, puzzle.hold_ticks(pace(6.0)));
    let mut stay = |visitor, ticks| -> Vec<_> {
        let events = (0..ticks).flat_map(|_| puzzle.tick(&[visitor], pace(6.0)));
        events.collect()
    };
    assert_eq!(stay(in_the_air(standing_on(cell)), 9), []);
    assert_eq!(stay(standing_on(cell), 2 * hold), [Event::Pressed(cell)]);
    assert_eq!(stay(far_away(), hold - 1), []);
    assert_eq!(stay(far_away(), 1), [Event::Rose(cell)]);
}

#[test]
fn four_friends_solve_it_at_once_and_for_good() {
    let (_, mut puzzle) = generate(&an_order());
    let friends: Vec<_> = (puzzle.plates.iter().map(|plate| standing_on(plate.cell))).collect();
    puzzle.tick(&friends, pace(6.0));
    for _ in 0..1000 {
        puzzle.tick(&[], pace(6.0));
    }
    assert!(puzzle.is_solved());
}
