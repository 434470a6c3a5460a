use super::*;
use dungeon_rules::puzzle::braziers::{Braziers, Event};

fn generate(order: &Order) -> (Hall, Braziers) {
    let hall = hall(PuzzleKind::Braziers, order);
    let puzzle = Braziers::generate(order, &hall);
    (hall, puzzle)
}

fn touch(puzzle: &mut Braziers, cell: Cell) -> Vec<Event> {
    puzzle.tick(&[far_away()]);
    puzzle.tick(&[touching(cell)])
}

fn in_mural_order(puzzle: &Braziers) -> Vec<Cell> {
    let with = |colour| puzzle.braziers.iter().find(|one| one.colour == colour);
    let braziers = puzzle.mural.iter().filter_map(|&colour| with(colour));
    braziers.map(|brazier| brazier.cell).collect()
}

/// Tries every run of four touches.
fn check(order: &Order, hall: &Hall, puzzle: &Braziers) -> Verdict {
    let cells = puzzle.cells();
    check_pieces(order, hall, &cells)?;
    require(!puzzle.is_solved(), "it starts solved")?;
    let is_wall = |dx| hall.floorplan.tiles.get(puzzle.mural_cell.step(dx, 0)) == Some(Tile::Wall);
    require((-2..=2).all(is_wall), "the mural has no wall")?;
    let is_seen = |dx| hall.floorplan.tiles.get(puzzle.mural_cell.step(dx, -1)) != Some(Tile::Wall);
    require((-2..=2).all(is_seen), "the mural is hidden")?;
    let answers: Vec<_> = (0..256)
        .map(|code| [0, 2, 4, 6].map(|shift| cells[(code >> shift) % 4]))
        .filter(|touches| {
            let mut tried = puzzle.clone();
            for &cell in touches {
                touch(&mut tried, cell);
            }
            tried.is_solved()
        })
        .map(Vec::from)
        .collect();
    require(
        answers == [in_mural_order(puzzle)],
        "the mural is not the one answer",
    )
}

#[test]
fn the_mural_is_the_one_answer() {
    let mut murals = HashSet::new();
    for order in orders(1000) {
        let (hall, puzzle) = generate(&order);
        assert_eq!(check(&order, &hall, &puzzle), Ok(()), "{order:?}");
        murals.insert(format!("{:?}", puzzle.mural));
        assert_eq!((hall, puzzle), generate(&order));
    }
    assert_eq!(murals.len(), 24);
}

#[test]
fn the_checker_refuses_a_colour_with_no_brazier() {
    let (hall, mut puzzle) = generate(&an_order());
    puzzle.braziers[0].colour = puzzle.braziers[1].colour;
    assert!(check(&an_order(), &hall, &puzzle).is_err());
}

#[test]
fn friends_light_theirs_in_turn_or_all_at_once() {
    let (_, mut puzzle) = generate(&an_order());
    let friends: Vec<_> = (in_mural_order(&puzzle).into_iter().rev().map(touching)).collect();
    assert_eq!(puzzle.clone().tick(&friends[..1]).len(), 1);
    assert_eq!(puzzle.tick(&friends).len(), 4);
    assert!(puzzle.is_solved());
}

#[test]
fn a_friend_out_of_turn_puts_all_out() {
    let (_, mut puzzle) = generate(&an_order());
    let cells = in_mural_order(&puzzle);
    puzzle.tick(&[touching(cells[0]), far_away()]);
    let both = [touching(cells[0]), touching(cells[2])];
    assert_eq!(puzzle.tick(&both), [Event::Wrong(cells[2])]);
    assert!(!puzzle.is_lit(puzzle.mural[0]));
    assert_eq!(puzzle.tick(&both), []);
}

#[test]
fn a_burning_brazier_may_be_touched_again() {
    let (_, mut puzzle) = generate(&an_order());
    let cells = in_mural_order(&puzzle);
    for turn in [0, 1, 0, 1, 2, 3] {
        touch(&mut puzzle, cells[turn]);
    }
    assert!(puzzle.is_solved());
}

#[test]
fn brushing_past_a_brazier_does_nothing() {
    let (_, mut puzzle) = generate(&an_order());
    let passer = Visitor {
        heading: [1.0, 0.0],
        ..touching(puzzle.cells()[0])
    };
    assert_eq!(puzzle.tick(&[passer]), []);
}
