//! Each puzzle's generator against a checker that shares no code with it, and its rules for
//! several heroes.

mod blocks;
mod braziers;
mod halls;
mod plates;
mod runes;

use dungeon_rules::puzzle::{Hall, Visitor};
use dungeon_rules::{Depth, Height, Order, PuzzleKind, Side, Tile};
use halls::hall;
use rand::{Rng, seq::SliceRandom};
use rules::grid::Cell;
use rules::party::PartySize;
use rules::seed::Seed;
use std::collections::HashSet;

const RADIUS: f32 = 0.3;
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

type Verdict<T = ()> = Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    holds.then_some(()).ok_or(otherwise)
}

/// At every depth, with one to three exits.
fn orders(count: u64) -> impl Iterator<Item = Order> {
    (0..count).map(|number| {
        let (mut chance, mut sides) = (Seed(number).stream("test"), Side::ALL);
        sides.shuffle(&mut chance);
        Order {
            seed: Seed(number),
            entrance: sides[0],
            exits: sides[1..chance.random_range(2..=4)].to_vec(),
            depth: Depth::ALL[number as usize % 3],
            party: PartySize::ALONE,
        }
    })
}

fn an_order() -> Order {
    orders(1).next().unwrap()
}

fn is_open(hall: &Hall, cell: Cell) -> bool {
    hall.floorplan.tiles.get(cell) == Some(Tile::Floor(Height(0)))
        && !hall.pillars.contains(&cell)
        && !hall.props.contains(&cell)
}

fn flood(from: Cell, is_free: impl Fn(Cell) -> bool) -> HashSet<Cell> {
    let (mut seen, mut left) = (HashSet::new(), vec![from]);
    while let Some(cell) = left.pop() {
        if is_free(cell) && seen.insert(cell) {
            left.extend(STEPS.map(|(dx, dy)| cell.step(dx, dy)));
        }
    }
    seen
}

/// Gives the cells that can be walked to from the entrance, around `solids`.
fn check_hall(order: &Order, hall: &Hall, solids: &[Cell]) -> Verdict<HashSet<Cell>> {
    let (tiles, doorways) = (&hall.floorplan.tiles, &hall.floorplan.doorways);
    let (width, height) = (tiles.width(), tiles.height());
    require(width <= 30 && height <= 14, "it overflows the screen")?;
    let sides: Vec<_> = doorways.iter().map(|doorway| doorway.side).collect();
    let wanted = [&[order.entrance], &order.exits[..]].concat();
    require(sides == wanted, "its doors are not the order's")?;
    let reached = flood(doorways[0].cell, |cell| {
        is_open(hall, cell) && !solids.contains(&cell)
    });
    for doorway in doorways {
        let (dx, dy) = doorway.side.step();
        let is_outermost = tiles.get(doorway.cell.step(dx, dy)).is_none();
        require(is_outermost, "a door is not in its wall")?;
        require(reached.contains(&doorway.cell), "a door is out of reach")?;
    }
    let is_edge = |cell: Cell| cell.x % (width - 1) == 0 || cell.y % (height - 1) == 0;
    let holes = (tiles.iter()).filter(|&(cell, tile)| is_edge(cell) && tile != Tile::Wall);
    require(holes.count() == doorways.len(), "its wall has a hole")?;
    Ok(reached)
}

/// Each stands by itself on the floor, and can be walked up to.
fn check_pieces(order: &Order, hall: &Hall, pieces: &[Cell]) -> Verdict {
    let reached = check_hall(order, hall, pieces)?;
    for (index, &piece) in pieces.iter().enumerate() {
        let is_alone = is_open(hall, piece) && !pieces[..index].contains(&piece);
        require(is_alone, "a piece is in something")?;
        let is_reached = |&(dx, dy)| reached.contains(&piece.step(dx, dy));
        require(STEPS.iter().all(is_reached), "a piece is out of reach")?;
    }
    Ok(())
}

fn standing_on(cell: Cell) -> Visitor {
    Visitor {
        place: cell.centre(),
        radius: RADIUS,
        heading: [0.0; 2],
        is_on_ground: true,
    }
}

/// Hard against a piece, and going this way.
fn walking_into(piece: Cell, (dx, dy): (i32, i32)) -> Visitor {
    let ([x, y], heading) = (piece.centre(), [dx as f32, dy as f32]);
    let apart = 0.51 + RADIUS;
    Visitor {
        place: [x - heading[0] * apart, y - heading[1] * apart],
        heading,
        ..standing_on(piece)
    }
}

fn touching(piece: Cell) -> Visitor {
    walking_into(piece, (0, 1))
}

fn in_the_air(visitor: Visitor) -> Visitor {
    Visitor {
        is_on_ground: false,
        ..visitor
    }
}

fn far_away() -> Visitor {
    standing_on(Cell { x: -9, y: -9 })
}

#[test]
fn the_checker_refuses_a_blocked_door() {
    let order = an_order();
    let mut hall = hall(PuzzleKind::Runes, &order);
    let exit = hall.floorplan.doorways[1];
    hall.pillars.push(exit.inside());
    assert_eq!(
        check_hall(&order, &hall, &[]),
        Err("a door is out of reach")
    );
}
