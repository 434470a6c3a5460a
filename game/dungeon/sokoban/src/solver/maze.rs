//! A board as the search sees it: numbered cells, and blocks that are pushed or pulled.

use super::bits::{Bits, MOST_NARROW_WORDS};
use crate::{Board, Direction, Square};

/// Forward pushes from the start to the goals. Backward pulls from the goals to the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Steps from a block, in the direction it will go, to where the player stands.
    fn stand(self) -> isize {
        [-1, 1][self as usize]
    }

    /// The same, to the other cell that must be free.
    fn room(self) -> isize {
        [1, 2][self as usize]
    }

    /// The same, to where the player ends up.
    fn landing(self) -> isize {
        [0, 2][self as usize]
    }
}

/// A push or a pull by one cell.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// Where the player is before it.
    pub stand: usize,
    /// Where the player is after it.
    pub landing: usize,
}

/// Walking is free, so the player is known by the first cell that it can walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position<const N: usize> {
    pub blocks: Bits<N>,
    pub player: u16,
}

impl<const N: usize> Position<N> {
    pub fn new(blocks: Bits<N>, reach: &Bits<N>) -> Self {
        let player = reach.first().unwrap_or(0) as u16;
        Self { blocks, player }
    }
}

/// The rectangle around a board's floor. Its cells go row by row, with one wall between rows.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    corner: Square,
    pub width: i32,
    pub height: i32,
}

impl Frame {
    pub fn of(board: &Board) -> Self {
        let (mut low, mut high) = (board.player(), board.player());
        for at in board.squares().filter(|&at| board.is_floor(at)) {
            low = Square::new(low.x.min(at.x), low.y.min(at.y));
            high = Square::new(high.x.max(at.x), high.y.max(at.y));
        }
        Self {
            corner: low,
            width: high.x - low.x + 1,
            height: high.y - low.y + 1,
        }
    }

    pub fn stride(&self) -> usize {
        self.width as usize + 1
    }

    pub fn cells(&self) -> usize {
        self.stride() * self.height as usize - 1
    }

    /// How many a set of its cells needs.
    pub fn words(&self) -> usize {
        let least = if self.stride() < 64 {
            1
        } else {
            MOST_NARROW_WORDS + 1
        };
        self.cells().div_ceil(64).max(least)
    }

    /// From the frame's own corner.
    pub fn place(&self, cell: usize) -> Square {
        Square::new((cell % self.stride()) as i32, (cell / self.stride()) as i32)
    }

    pub fn cell_at(&self, place: Square) -> usize {
        place.y as usize * self.stride() + place.x as usize
    }

    pub fn square(&self, cell: usize) -> Square {
        let Square { x, y } = self.place(cell);
        Square::new(x + self.corner.x, y + self.corner.y)
    }

    pub fn cell(&self, Square { x, y }: Square) -> usize {
        self.cell_at(Square::new(x - self.corner.x, y - self.corner.y))
    }
}

pub struct Maze<const N: usize> {
    pub frame: Frame,
    pub floor: Bits<N>,
    pub blocks: Bits<N>,
    pub goals: Bits<N>,
    pub player: usize,
    /// By way and direction, the cells from which a block may go.
    pub movable: [[Bits<N>; 4]; 2],
    steps: [isize; 4],
}

impl<const N: usize> Maze<N> {
    /// Blocks and goals that the player cannot come to are left out.
    pub fn new(board: &Board, frame: Frame) -> Self {
        let on_floor = |squares: &mut dyn Iterator<Item = Square>| {
            let squares = squares.filter(|&at| board.is_floor(at));
            squares.map(|at| frame.cell(at)).collect()
        };
        let stride = frame.stride() as isize;
        let mut maze = Self {
            frame,
            floor: on_floor(&mut board.squares()),
            blocks: on_floor(&mut board.blocks().iter().copied()),
            goals: on_floor(&mut board.goals().iter().copied()),
            player: frame.cell(board.player()),
            movable: [[Bits::EMPTY; 4]; 2],
            steps: [-1, -stride, 1, stride],
        };
        maze.find_movable();
        maze
    }

    fn find_movable(&mut self) {
        for way in Way::BOTH {
            for direction in Direction::ALL {
                self.movable[way as usize][direction as usize] =
                    self.floor & self.with_room(way, direction, &self.floor, &self.floor);
            }
        }
    }

    /// Turns blocks that can never move into walls. Gives false if that leaves work undone.
    pub fn wall_in_frozen(&mut self) -> bool {
        let frozen = self.frozen(Way::Forward, self.blocks);
        self.floor = self.flood(self.player, &(self.floor - frozen));
        let is_done = self.blocks - self.floor == self.goals - self.floor;
        self.blocks = self.blocks & self.floor;
        self.goals = self.goals & self.floor;
        self.find_movable();
        is_done
    }

    /// Where a way takes the blocks.
    pub fn targets(&self, way: Way) -> &Bits<N> {
        match way {
            Way::Forward => &self.goals,
            Way::Backward => &self.blocks,
        }
    }

    pub fn beyond(&self, cell: usize, direction: Direction, steps: isize) -> usize {
        cell.wrapping_add_signed(self.steps[direction as usize] * steps)
    }

    pub fn shift(&self, way: Way, from: usize, direction: Direction) -> Shift {
        Shift {
            from,
            to: self.beyond(from, direction, 1),
            direction,
            stand: self.beyond(from, direction, way.stand()),
            landing: self.beyond(from, direction, way.landing()),
        }
    }

    /// The cells from which a block could go, with the player in `reach` and room in `free`.
    #[inline(always)]
    fn with_room(
        &self,
        way: Way,
        direction: Direction,
        reach: &Bits<N>,
        free: &Bits<N>,
    ) -> Bits<N> {
        let step = self.steps[direction as usize];
        match way {
            Way::Forward => reach.shifted(step) & free.shifted(-step),
            Way::Backward => (*reach & free.shifted(-step)).shifted(-step),
        }
    }

    /// Fills `shifts` with all that the player can do to the blocks in `among`.
    pub fn list_shifts(
        &self,
        way: Way,
        among: &Bits<N>,
        blocks: &Bits<N>,
        reach: &Bits<N>,
        shifts: &mut Vec<Shift>,
    ) {
        shifts.clear();
        let free = self.floor - *blocks;
        for direction in Direction::ALL {
            let able = self.movable[way as usize][direction as usize]
                & self.with_room(way, direction, reach, &free);
            for from in (able & *among).cells() {
                shifts.push(self.shift(way, from, direction));
            }
        }
    }

    /// The cells and their neighbours, walls included.
    #[inline(always)]
    pub fn grown(&self, cells: &Bits<N>) -> Bits<N> {
        let stride = self.frame.stride() as isize;
        *cells
            | cells.shifted(1)
            | cells.shifted(-1)
            | cells.shifted(stride)
            | cells.shifted(-stride)
    }

    /// The part of `free` that joins `from`.
    pub fn flood(&self, from: usize, free: &Bits<N>) -> Bits<N> {
        let mut reach = Bits::from_iter([from]);
        if N > MOST_NARROW_WORDS {
            // A long corridor would take thousands of passes over the whole set.
            let (mut open, mut left) = (vec![from], *free - reach);
            while let Some(cell) = open.pop() {
                for next in self.steps.map(|step| cell.wrapping_add_signed(step)) {
                    if left.has(next) {
                        left.remove(next);
                        open.push(next);
                    }
                }
            }
            return *free - left;
        }
        loop {
            let wider = (self.grown(&reach) & *free).run_right(free);
            if wider == reach {
                return reach;
            }
            reach = wider;
        }
    }

    pub fn reach(&self, blocks: &Bits<N>, player: usize) -> Bits<N> {
        self.flood(player, &(self.floor - *blocks))
    }

    pub fn position(&self, blocks: Bits<N>, player: usize) -> Position<N> {
        Position::new(blocks, &self.reach(&blocks, player))
    }

    /// The separate parts into which blocks cut the floor.
    pub fn regions(&self, blocks: &Bits<N>) -> impl Iterator<Item = Bits<N>> + use<'_, N> {
        let mut left = self.floor - *blocks;
        std::iter::from_fn(move || {
            let region = self.flood(left.first()?, &left);
            left = left - region;
            Some(region)
        })
    }

    /// The blocks that walls, dead cells and each other keep from ever moving.
    fn frozen(&self, way: Way, mut blocks: Bits<N>) -> Bits<N> {
        loop {
            let held = self.held(way, &blocks);
            if held == blocks {
                return blocks;
            }
            blocks = held;
        }
    }

    #[inline(always)]
    fn held(&self, way: Way, blocks: &Bits<N>) -> Bits<N> {
        let free = self.floor - *blocks;
        Direction::ALL.into_iter().fold(*blocks, |held, direction| {
            held - (self.movable[way as usize][direction as usize]
                & self.with_room(way, direction, &free, &free))
        })
    }

    /// Whether the block that has just come to `cell` leaves any frozen off its target.
    pub fn freezes(&self, way: Way, blocks: &Bits<N>, cell: usize) -> bool {
        let can_go = |direction: Direction| {
            self.movable[way as usize][direction as usize].has(cell)
                && !blocks.has(self.beyond(cell, direction, way.stand()))
                && !blocks.has(self.beyond(cell, direction, way.room()))
        };
        !Direction::ALL.into_iter().any(can_go)
            && !(self.frozen(way, *blocks) - *self.targets(way)).is_empty()
    }
}
