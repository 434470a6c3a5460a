//! Makes a puzzle backwards: pulls a solved room's blocks about, breadth first, and starts from
//! the most tangled position. The depth at which it was found is its fewest pushes.

use super::{MAX_BLOCKS, Puzzle};
use crate::solver::bits::Bits;
use crate::solver::maze::{Frame, Maze, Position, Shift, Way};
use crate::solver::table::{Id, Table};
use crate::{Board, Direction};

/// Enough for the largest library board.
const WORDS: usize = 2;
/// Counted in positions, never in time, so that every machine makes the same library.
const MOST_POSITIONS: usize = 15_000;
const NEVER: u8 = 100;

#[derive(Clone, Copy)]
struct Note {
    pushes: u8,
    /// For each block in the order of the cells, the fewest switches if it is pushed first.
    switches: [u8; MAX_BLOCKS],
}

impl Note {
    fn fewest_switches(&self) -> u8 {
        self.switches.into_iter().min().unwrap_or(0)
    }

    /// With the player at this block already.
    fn switches_from(&self, block: usize) -> u8 {
        self.switches[block].min(self.fewest_switches() + 1)
    }
}

fn rank(blocks: &Bits<WORDS>, cell: usize) -> usize {
    blocks.cells().take_while(|&other| other < cell).count()
}

struct Scramble {
    maze: Maze<WORDS>,
    table: Table<WORDS, Note>,
}

/// The room's best puzzle of at most this many pushes.
pub fn scramble(room: &Board, most_pushes: u8) -> Option<Puzzle> {
    let mut scramble = Scramble {
        maze: Maze::new(room, Frame::of(room)),
        table: Table::new(),
    };
    scramble.pull(most_pushes)?;
    let (id, entrance) = scramble.most_tangled()?;
    let frame = scramble.maze.frame;
    let blocks = scramble
        .table
        .position(id)
        .blocks
        .cells()
        .map(|cell| frame.square(cell));
    let board = room.rearranged(blocks.collect(), frame.square(entrance));
    let pushes = scramble.pushes_from(id)?.into_iter();
    let solution =
        board.moves_for(pushes.map(|(cell, direction)| (frame.square(cell), direction)))?;
    Some(Puzzle::new(board, solution))
}

impl Scramble {
    fn neighbours(&self, way: Way, id: Id, shifts: &mut Vec<Shift>) -> Bits<WORDS> {
        let Position { blocks, player } = self.table.position(id);
        let reach = self.maze.reach(&blocks, player.into());
        self.maze.list_shifts(way, &blocks, &blocks, &reach, shifts);
        blocks
    }

    /// Gives up on a room that is so open that its puzzles would be mere errands.
    fn pull(&mut self, most_pushes: u8) -> Option<()> {
        for reach in self.maze.regions(&self.maze.goals) {
            let solved = Note {
                pushes: 0,
                switches: [0; MAX_BLOCKS],
            };
            self.table
                .add(&Position::new(self.maze.goals, &reach), solved);
        }
        let (mut id, mut pulls) = (0, Vec::new());
        while (id as usize) < self.table.len() && self.table[id].pushes < most_pushes {
            let (note, before) = (
                self.table[id],
                self.neighbours(Way::Backward, id, &mut pulls),
            );
            for pull in &pulls {
                let next = self
                    .maze
                    .position(before.moved(pull.from, pull.to), pull.landing);
                let fresh = Note {
                    pushes: note.pushes + 1,
                    switches: [NEVER; MAX_BLOCKS],
                };
                let found = self
                    .table
                    .find(&next)
                    .unwrap_or_else(|| self.table.add(&next, fresh));
                if self.table[found].pushes == fresh.pushes {
                    let switches = &mut self.table[found].switches[rank(&next.blocks, pull.to)];
                    *switches = note.switches_from(rank(&before, pull.from)).min(*switches);
                }
            }
            id += 1;
            if self.table.len() > MOST_POSITIONS {
                return None;
            }
        }
        Some(())
    }

    /// It has no block on a goal, and a cell by the outer wall where the player can come in.
    fn most_tangled(&self) -> Option<(Id, usize)> {
        let (maze, frame) = (&self.maze, self.maze.frame);
        let is_outermost = |&cell: &usize| {
            let at = frame.place(cell);
            at.x == 0 || at.y == 0 || at.x == frame.width - 1 || at.y == frame.height - 1
        };
        let edge = maze
            .floor
            .cells()
            .filter(is_outermost)
            .collect::<Bits<WORDS>>()
            - maze.goals;
        let mut best = (0, None);
        for id in (0..self.table.len() as Id).rev() {
            let (Position { blocks, player }, note) = (self.table.position(id), self.table[id]);
            let tangle = u32::from(note.pushes) + 3 * u32::from(note.fewest_switches());
            if tangle > best.0
                && (blocks & maze.goals).is_empty()
                && let Some(entrance) = (maze.reach(&blocks, player.into()) & edge).first()
            {
                best = (tangle, Some((id, entrance)));
            }
        }
        best.1
    }

    fn pushes_from(&self, mut id: Id) -> Option<Vec<(usize, Direction)>> {
        let (mut path, mut pushes, mut last) = (Vec::new(), Vec::new(), None);
        while self.table[id].pushes > 0 {
            let before = self.neighbours(Way::Forward, id, &mut pushes);
            let onward = pushes.iter().filter_map(|push| {
                let next = self
                    .maze
                    .position(before.moved(push.from, push.to), push.landing);
                let found = self
                    .table
                    .find(&next)
                    .filter(|&found| self.table[found].pushes < self.table[id].pushes)?;
                let later = self.table[found].switches_from(rank(&next.blocks, push.to));
                Some((later + u8::from(last != Some(push.from)), found, push))
            });
            let (_, next, push) = onward.min_by_key(|&(switches, ..)| switches)?;
            path.push((push.from, push.direction));
            (id, last) = (next, Some(push.to));
        }
        Some(path)
    }
}
