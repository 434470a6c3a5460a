use super::*;
use dungeon_rules::puzzle::blocks::{Blocks, Event, LibraryProblem, read_library};
use rand::seq::IndexedRandom;
use sokoban::{Grade, Library, Orientation};
use std::collections::VecDeque;
use std::sync::LazyLock;

type Push = (Cell, (i32, i32));

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../data/puzzles/library.xsb"
    );
    read_library(file.as_ref()).unwrap()
});

fn generate_from(order: &Order, library: &Library) -> Result<(Hall, Blocks), LibraryProblem> {
    let mut hall = hall(PuzzleKind::Blocks, order);
    let puzzle = Blocks::generate(order, &mut hall, library)?;
    Ok((hall, puzzle))
}

fn generate(order: &Order) -> (Hall, Blocks) {
    generate_from(order, &LIBRARY).unwrap()
}

/// Breadth first over pushes, for a hero who comes in by the door and may walk the whole room.
fn fewest_pushes(hall: &Hall, puzzle: &Blocks) -> Option<Vec<Push>> {
    let number = |cell: Cell| (cell.y as usize + 1) * 32 + cell.x as usize + 1;
    let set_of = |cells: &[Cell]| {
        let mut set = [false; 512];
        cells.iter().for_each(|&cell| set[number(cell)] = true);
        set
    };
    let cells = hall.floorplan.tiles.iter().map(|(cell, _)| cell);
    let open = set_of(
        &cells
            .filter(|&cell| is_open(hall, cell))
            .collect::<Vec<_>>(),
    );
    // A block that no pulls bring here from a plate can never be pushed from here to one.
    let mut live = puzzle.sockets.clone();
    for index in 0.. {
        let Some(&cell) = live.get(index) else { break };
        for (dx, dy) in STEPS {
            let (from, stand) = (cell.step(dx, dy), cell.step(2 * dx, 2 * dy));
            if puzzle.floor.contains(&from) && open[number(stand)] && !live.contains(&from) {
                live.push(from);
            }
        }
    }
    let live = set_of(&live);
    let door = hall.floorplan.doorways[0].cell;
    let mut queue = VecDeque::from([(puzzle.blocks.clone(), door, Vec::new())]);
    let mut seen = HashSet::new();
    while let Some((mut blocks, hero, pushes)) = queue.pop_front() {
        if blocks.iter().all(|block| puzzle.sockets.contains(block)) {
            return Some(pushes);
        }
        let (taken, mut reached, mut left) = (set_of(&blocks), [false; 512], vec![number(hero)]);
        while let Some(at) = left.pop() {
            if open[at] && !taken[at] && !std::mem::replace(&mut reached[at], true) {
                left.extend([at - 1, at + 1, at - 32, at + 32]);
            }
        }
        blocks.sort_by_key(|&block| number(block));
        if !seen.insert((blocks.clone(), reached.iter().position(|&is| is))) {
            continue;
        }
        for (index, &block) in blocks.iter().enumerate() {
            for (dx, dy) in STEPS {
                let (to, stand) = (block.step(dx, dy), block.step(-dx, -dy));
                if reached[number(stand)] && live[number(to)] && !taken[number(to)] {
                    let mut moved = blocks.clone();
                    moved[index] = to;
                    queue.push_back((moved, block, [&pushes[..], &[(block, (dx, dy))]].concat()));
                }
            }
        }
    }
    None
}

fn check_ways(order: &Order, hall: &Hall, puzzle: &Blocks) -> Verdict {
    require(!puzzle.is_solved(), "it starts solved")?;
    // With a block on every cell that one could ever be on.
    let outside = check_hall(order, hall, &puzzle.floor)?;
    require(outside.contains(&puzzle.porch), "the porch is out of reach")?;
    let is_apart = outside.contains(&puzzle.button) && puzzle.button != puzzle.porch;
    require(is_apart, "the button is out of reach")?;
    let is_free = |cell| is_open(hall, cell);
    let without_button = flood(puzzle.porch, |cell| is_free(cell) && cell != puzzle.button);
    let is_passable = without_button.len() + 1 == flood(puzzle.porch, is_free).len();
    require(is_passable, "the button is in the way")?;
    let is_joined = |cell| without_button.contains(cell);
    require(
        puzzle.floor.iter().all(is_joined),
        "sunk blocks shut one in",
    )
}

fn check_pushes(hall: &Hall, puzzle: &Blocks) -> Verdict {
    let pushes = fewest_pushes(hall, puzzle).ok_or("it has no answer")?;
    let is_as_proven = pushes.len() == puzzle.fewest_pushes as usize;
    require(is_as_proven, "the room changes the fewest pushes")?;
    let mut played = puzzle.clone();
    for (block, way) in pushes {
        played.tick(&[walking_into(block, way)], 1, false);
    }
    require(played.is_solved(), "the answer fails")
}

#[test]
fn no_block_can_come_between_the_doors() {
    for order in orders(2000) {
        let (hall, puzzle) = generate(&order);
        assert_eq!(check_ways(&order, &hall, &puzzle), Ok(()), "{order:?}");
        assert_eq!((hall, puzzle), generate(&order));
    }
}

#[test]
fn a_room_needs_just_the_proven_pushes() {
    for order in orders(90) {
        let (hall, puzzle) = generate(&order);
        assert_eq!(check_pushes(&hall, &puzzle), Ok(()), "{order:?}");
    }
}

#[test]
fn the_checker_refuses_a_pen_with_no_wall() {
    let is_refused = |order: Order| {
        let (mut hall, puzzle) = generate(&order);
        let (width, height) = (hall.floorplan.tiles.width(), hall.floorplan.tiles.height());
        for (x, y) in (1..width - 1).flat_map(|x| (1..height - 1).map(move |y| (x, y))) {
            (hall.floorplan.tiles).set(Cell { x, y }, Tile::Floor(Height(0)));
        }
        check_pushes(&hall, &puzzle) == Err("the room changes the fewest pushes")
    };
    assert!(orders(30).step_by(3).any(is_refused));
}

#[test]
fn depth_picks_the_grade() {
    for (order, grade) in orders(3).zip(Grade::ALL) {
        let (mut only, mut others) = (LIBRARY.clone(), LIBRARY.clone());
        only.puzzles.retain(|puzzle| puzzle.grade == grade);
        others.puzzles.retain(|puzzle| puzzle.grade != grade);
        assert_eq!(generate_from(&order, &only).unwrap(), generate(&order));
        let problem = generate_from(&order, &others).unwrap_err().to_string();
        assert!(problem.contains(&format!("no {grade} puzzle")), "{problem}");
    }
}

#[test]
fn a_missing_or_damaged_library_says_how_to_mend_it() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("library.xsb"), LIBRARY.to_string());
    let problem = || read_library(&file).unwrap_err().to_string();
    assert!(problem().contains("keepsake puzzles build"));
    for damaged in ["", &text.replacen('$', " ", 1), &text[..text.len() - 9]] {
        std::fs::write(&file, damaged).unwrap();
        assert!(problem().contains("keepsake puzzles build"));
    }
}

#[test]
fn every_board_comes_in_all_eight_orientations() {
    for (depth, grade) in Depth::ALL.into_iter().zip(Grade::ALL) {
        let comes_in_all = |puzzle: &sokoban::Puzzle| {
            let library = Library {
                puzzles: vec![puzzle.clone()],
            };
            let mut looks = HashSet::new();
            for order in orders(80).map(|order| Order { depth, ..order }) {
                let Ok((hall, blocks)) = generate_from(&order, &library) else {
                    return false;
                };
                if looks.insert((blocks.floor.clone(), blocks.homes.clone())) {
                    assert_eq!(check_ways(&order, &hall, &blocks), Ok(()), "{order:?}");
                }
            }
            looks.len() == Orientation::ALL.len()
        };
        for puzzle in LIBRARY.graded(grade) {
            assert!(comes_in_all(puzzle), "{}", puzzle.board);
        }
    }
}

/// Pushes at random, with friends all over the pen.
#[test]
fn no_push_or_reset_puts_a_block_on_a_hero() {
    for order in orders(300) {
        let ((_, mut puzzle), mut chance) = (generate(&order), order.seed.stream("friends"));
        for _ in 0..100 {
            let mut friends = Vec::new();
            for _ in 0..4 {
                let block = *puzzle.blocks.choose(&mut chance).unwrap();
                let friend = walking_into(block, *STEPS.choose(&mut chance).unwrap());
                let cell = friend.cell();
                if puzzle.floor.contains(&cell) && !puzzle.blocks.contains(&cell) {
                    friends.push(friend);
                }
            }
            let events = puzzle.tick(&friends, 1, chance.random_bool(0.1));
            for event in &events {
                if let Event::CarriedOut(friend) = *event {
                    friends[friend] = standing_on(puzzle.porch);
                }
            }
            if events.contains(&Event::Reset) {
                assert_eq!(puzzle.blocks, puzzle.homes);
                assert!(friends.iter().all(|one| one.cell() == puzzle.porch));
            }
            let distinct: HashSet<_> = puzzle.blocks.iter().collect();
            assert_eq!(distinct.len(), puzzle.homes.len());
            for block in &puzzle.blocks {
                assert!(puzzle.floor.contains(block));
                assert!(friends.iter().all(|one| one.gap_to(*block) >= 0.0));
            }
        }
    }
}

#[test]
fn a_block_gives_way_only_to_a_steady_straight_push_from_the_ground() {
    let (hall, puzzle) = generate(&an_order());
    let (block, (dx, dy)) = fewest_pushes(&hall, &puzzle).unwrap()[0];
    let pushes = |visitor, ticks| {
        let mut played = puzzle.clone();
        let events = (0..ticks).flat_map(|_| played.tick(&[visitor], 10, false));
        events.count()
    };
    let pusher = walking_into(block, (dx, dy));
    let slantwise = Visitor {
        heading: [0.7 * (dx + dy) as f32; 2],
        ..pusher
    };
    assert_eq!((pushes(pusher, 9), pushes(pusher, 10)), (0, 1));
    assert_eq!(pushes(in_the_air(pusher), 60), 0);
    assert_eq!(pushes(slantwise, 60), 0);
}
