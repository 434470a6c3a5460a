//! The solver against a plain breadth-first search that shares only the board with it.

use super::*;
use crate::{Direction, Orientation, Square};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::{BTreeSet, HashSet, VecDeque};

/// Boards with more than this are left out, to keep the tests quick.
const MOST_STATES: usize = 30_000;

/// One step at a time, with nothing pruned: steps cost nothing, and pushes one.
fn fewest_pushes(board: &Board) -> Result<Option<u32>, Limit> {
    let bit = |at: Square| 1u64 << (at.y * 8 + at.x);
    let set = |squares: &[Square]| squares.iter().copied().map(bit).sum::<u64>();
    let goals = set(board.goals());
    let mut open = VecDeque::from([(board.player(), set(board.blocks()), 0)]);
    let mut seen = HashSet::new();
    while let Some((player, blocks, pushes)) = open.pop_front() {
        if blocks == goals {
            return Ok(Some(pushes));
        } else if seen.len() > MOST_STATES {
            return Err(Limit::Memory);
        } else if !seen.insert((player, blocks)) {
            continue;
        }
        for direction in Direction::ALL {
            let to = player.step(direction);
            let beyond = to.step(direction);
            if board.is_floor(to) && blocks & bit(to) == 0 {
                open.push_front((to, blocks, pushes));
            } else if board.is_floor(to) && board.is_floor(beyond) && blocks & bit(beyond) == 0 {
                open.push_back((to, blocks ^ bit(to) ^ bit(beyond), pushes + 1));
            }
        }
    }
    Ok(None)
}

/// Blocks are pulled off their goals, so that many boards can be solved, and then some are moved
/// at random, so that many cannot. `twin` gives a square's mirror image, or the square itself.
fn random_board(
    chance: &mut Pcg32,
    size: Square,
    twin: &dyn Fn(Square) -> Square,
) -> Option<Board> {
    let any = |chance: &mut Pcg32| {
        Square::new(
            chance.random_range(0..size.x),
            chance.random_range(0..size.y),
        )
    };
    let some = |chance: &mut Pcg32, count| -> BTreeSet<_> {
        (0..count)
            .map(|_| any(chance))
            .flat_map(|at| [at, twin(at)])
            .collect()
    };
    let (walls, goals) = (chance.random_range(0..7), chance.random_range(1..7));
    let goals = some(chance, goals);
    let walls = &some(chance, walls) - &goals;
    let is_floor = |at: Square| {
        (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y) && !walls.contains(&at)
    };
    let (mut blocks, mut player) = (goals.clone(), any(chance));
    for _ in 0..300 {
        let way = Direction::ALL[chance.random_range(0..4u32) as usize];
        let to = player.step(way);
        if is_floor(to) && !blocks.contains(&to) {
            if is_floor(player)
                && !blocks.contains(&player)
                && blocks.remove(&player.step(way.opposite()))
            {
                blocks.insert(player);
            }
            player = to;
        }
    }
    match chance.random_range(0..4) {
        0 => player = any(chance),
        1 => {
            blocks.pop_first();
            blocks.insert(any(chance));
        }
        _ => {}
    }
    let half = blocks.into_iter().filter(|&at| at <= twin(at));
    let blocks: BTreeSet<_> = half.flat_map(|at| [at, twin(at)]).collect();
    let symbol = |at| match (at == player, blocks.contains(&at)) {
        _ if !is_floor(at) => b'#',
        (true, _) => b"@+"[usize::from(goals.contains(&at))],
        (_, true) => b"$*"[usize::from(goals.contains(&at))],
        _ => b" ."[usize::from(goals.contains(&at))],
    };
    let row = |y| (-1..=size.x).map(|x| symbol(Square::new(x, y))).collect();
    let board = Board::from_rows(&(-1..=size.y).map(row).collect::<Vec<_>>()).ok()?;
    (!board.is_solved() && blocks.len() <= 6).then_some(board)
}

fn assert_agrees(board: &Board, expected: Option<u32>) {
    for patience in [0, PATIENCE] {
        let pushes = match solve_with(board, Limits::default(), patience) {
            Outcome::Solved(moves) => {
                assert!(board.is_solved_by(&moves), "{moves} on\n{board}");
                Some(moves.pushes())
            }
            Outcome::Unsolvable => None,
            Outcome::Stopped(limit) => panic!("{limit:?} on\n{board}"),
        };
        assert_eq!(pushes, expected, "\n{board}");
    }
}

fn compare(
    count: usize,
    seed: u64,
    turns: &[Orientation],
    dress: impl Fn(&Board, &mut Pcg32) -> Board,
) {
    let mut chance = Pcg32::seed_from_u64(seed);
    let (mut solvable, mut unsolvable) = (0, 0);
    while solvable + unsolvable < count {
        let size = Square::new(chance.random_range(3..7), chance.random_range(3..6));
        let turn = turns[(solvable + unsolvable) % turns.len()];
        if let Some(board) = random_board(&mut chance, size, &|at| turn.square(at, size.x, size.y))
            && let Ok(expected) = fewest_pushes(&board)
        {
            assert_agrees(&dress(&board, &mut chance), expected);
            *(if expected.is_some() {
                &mut solvable
            } else {
                &mut unsolvable
            }) += 1;
        }
    }
    assert!(
        solvable.min(unsolvable) > count / 10,
        "{solvable} to {unsolvable}"
    );
}

#[test]
fn it_agrees_with_breadth_first_search() {
    compare(3000, 1, &Orientation::ALL[..1], |board, _| board.clone());
}

#[test]
fn it_agrees_on_boards_that_are_their_own_mirror_image() {
    let turns = [2, 4, 6].map(|index| Orientation::ALL[index]);
    compare(1000, 2, &turns, |board, _| board.clone());
}

/// A corridor that goes round a corner from a room's corner is of no use, but makes the board large.
#[test]
fn it_agrees_whatever_the_size_of_the_board() {
    compare(200, 3, &Orientation::ALL[..1], |board, chance| {
        let length = [3, 8, 14, 30, 57, 58, 59, 60, 120][chance.random_range(0..9u32) as usize];
        let corner = Square::new(board.width() - 2, board.height() - 2);
        if !board.is_floor(corner) || board.has_block(corner) {
            return board.clone();
        }
        let mut rows: Vec<Vec<u8>> = board.to_string().lines().map(Vec::from).collect();
        rows.resize(rows.len() + length + 2, Vec::new());
        rows.iter_mut()
            .for_each(|row| row.resize(corner.x as usize + length + 2, b'#'));
        let (x, y) = (corner.x as usize, corner.y as usize);
        rows[y + 1][x] = b' ';
        rows[y + 2][x..=x + length].fill(b' ');
        (0..=length).for_each(|down| rows[y + 2 + down][x + length] = b' ');
        let turn = Orientation::ALL[chance.random_range(0..8u32) as usize];
        Board::from_rows(&rows).unwrap().oriented(turn)
    });
}

#[test]
fn a_bound_worked_out_from_a_neighbour_equals_one_from_scratch() {
    let (mut chance, budget) = (Pcg32::seed_from_u64(4), &mut Budget::new(Limits::default()));
    let boards = std::iter::repeat_with(|| random_board(&mut chance, Square::new(7, 7), &|at| at));
    for board in boards.flatten().take(300) {
        let mut maze = Maze::<1>::new(&board, Frame::of(&board));
        if !maze.wall_in_frozen() {
            continue;
        }
        let (poses, mut shifts) = (Poses::new(&maze), Vec::new());
        for (of, way) in Way::BOTH
            .into_iter()
            .flat_map(|of| Way::BOTH.map(|way| (of, way)))
        {
            let distances = Distances::new(&maze, &poses, of, budget).unwrap();
            let fresh = || Matching::new(&poses, &distances, maze.blocks.len(), 64);
            let (mut kept, mut blocks, mut player) = (fresh(), maze.blocks, maze.player);
            for turn in 0..30 {
                maze.list_shifts(
                    way,
                    &blocks,
                    &blocks,
                    &maze.reach(&blocks, player),
                    &mut shifts,
                );
                if shifts.is_empty() || kept.set(&blocks, player, budget).unwrap().is_none() {
                    break;
                }
                let shift = shifts[turn * 7 % shifts.len()];
                (blocks, player) = (blocks.moved(shift.from, shift.to), shift.landing);
                let expected = fresh().set(&blocks, player, budget).unwrap();
                assert_eq!(kept.after(&shift, of == way), expected, "\n{board}");
            }
        }
    }
}
