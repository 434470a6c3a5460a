use super::*;
use dungeon_rules::puzzle::runes::Runes;

fn generate(order: &Order) -> (Hall, Runes) {
    let hall = hall(PuzzleKind::Runes, order);
    let puzzle = Runes::generate(order, &hall);
    (hall, puzzle)
}

/// The fewest touches, by trying every set of stones. Order makes no difference.
fn answer(puzzle: &Runes) -> Option<Vec<usize>> {
    let count = puzzle.ring.len();
    let lights_all = |set: &u32| {
        (0..count).all(|stone| {
            let flips: u32 = (0..3)
                .map(|step| set >> ((stone + count - 1 + step) % count) & 1)
                .sum();
            puzzle.ring[stone].is_lit != (flips % 2 == 1)
        })
    };
    let sets = (0..1 << count).filter(lights_all);
    let set = sets.min_by_key(|set| set.count_ones())?;
    Some((0..count).filter(|stone| set >> stone & 1 == 1).collect())
}

/// Gives the fewest touches.
fn check(order: &Order, hall: &Hall, puzzle: &Runes) -> Verdict<usize> {
    let cells = puzzle.cells();
    check_pieces(order, hall, &cells)?;
    for (index, cell) in cells.iter().enumerate() {
        let mut nearest = cells.clone();
        nearest.sort_by_key(|other| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2));
        let next = cells[(index + 1) % cells.len()];
        require(nearest[1..3].contains(&next), "neighbours are not nearest")?;
    }
    let (answer, mut played) = (answer(puzzle).ok_or("it has no answer")?, puzzle.clone());
    for &stone in &answer {
        require(!played.is_solved(), "it is solved too soon")?;
        played.tick(&[touching(cells[stone])]);
    }
    require(played.is_solved(), "the answer fails")?;
    require(!answer.is_empty(), "it starts solved")?;
    Ok(answer.len())
}

#[test]
fn every_ring_has_an_answer_and_deeper_ones_are_longer() {
    for order in orders(3000) {
        let (hall, puzzle) = generate(&order);
        let touches = check(&order, &hall, &puzzle).unwrap_or_else(|why| panic!("{order:?} {why}"));
        assert!([2..=3, 3..=4, 5..=6][order.depth as usize].contains(&touches));
        assert_eq!((hall, puzzle), generate(&order));
    }
}

#[test]
fn the_checker_refuses_a_lit_ring_and_one_with_no_answer() {
    let order = orders(2).last().unwrap();
    let (hall, mut puzzle) = generate(&order);
    puzzle.ring.iter_mut().for_each(|rune| rune.is_lit = true);
    assert_eq!(check(&order, &hall, &puzzle), Err("it starts solved"));
    puzzle.ring.truncate(6);
    puzzle.ring[0].is_lit = false;
    assert_eq!(answer(&puzzle), None);
}

#[test]
fn friends_touch_the_whole_answer_at_once() {
    let (_, mut puzzle) = generate(&an_order());
    let touch = |stone: usize| touching(puzzle.ring[stone].cell);
    let friends: Vec<_> = answer(&puzzle).unwrap().into_iter().map(touch).collect();
    puzzle.tick(&friends);
    assert!(puzzle.is_solved());
    puzzle.tick(&[]);
    assert_eq!(puzzle.tick(&friends), []);
}

#[test]
fn two_friends_on_one_stone_flip_it_once() {
    let (_, mut puzzle) = generate(&an_order());
    let cell = puzzle.ring[0].cell;
    let friends = [walking_into(cell, (1, 0)), walking_into(cell, (-1, 0))];
    assert_eq!(puzzle.tick(&friends), [cell]);
    assert_eq!(puzzle.tick(&friends), []);
}
