//! Best-first search from both ends at once, in one table.
//!
//! Each way keeps its waiting positions in two orders. A*'s, by pushes so far plus the bound on
//! those left, dives to a solution when the bound is close. The other, that of BAE*, also adds
//! what the position has already wasted against the opposite bound, so that each way need only go
//! half the distance. The best meeting is proven as soon as either order rules out a shorter one.

use super::Limit;
use super::bits::Bits;
use super::budget::Budget;
use super::corral;
use super::matching::Matching;
use super::maze::{Maze, Position, Shift, Way};
use super::queue::Queue;
use super::symmetry::Symmetry;
use super::table::{Id, Table};
use super::traps::Traps;
use crate::Direction;

const UNSEEN: u32 = u32::MAX;
/// A*'s order gets one turn in this many.
const DIVE_EVERY: usize = 6;

/// Each field has an entry for each way. Packed, to share a word with the table's player.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Note {
    cost: [u32; 2],
    remaining: [u16; 2],
    is_waiting: [bool; 2],
}

impl Note {
    fn new(remaining: [u16; 2]) -> Self {
        Self {
            cost: [UNSEEN; 2],
            remaining,
            is_waiting: [false; 2],
        }
    }

    fn cost(&self, way: Way) -> u32 {
        self.cost[way as usize]
    }
}

#[derive(Default)]
struct Frontier {
    diving: Queue,
    meeting: Queue,
    waiting: usize,
    turns: usize,
}

pub enum Finding {
    /// Each push as a block's cell and a direction.
    Solved(Vec<(usize, Direction)>),
    Unsolvable,
    /// It has seen as many positions as it was allowed.
    Paused,
}

pub struct Search<'a, const N: usize> {
    maze: &'a Maze<N>,
    symmetry: &'a Symmetry,
    traps: &'a Traps,
    budget: &'a mut Budget,
    matchings: [Matching<'a>; 2],
    table: Table<N, Note>,
    frontiers: [Frontier; 2],
    /// The shortest solution so far, and where its halves meet.
    best: Option<(u32, Id)>,
    /// What one position costs to work out, for the budget.
    work: usize,
    shifts: Vec<Shift>,
    children: Vec<(Shift, Position<N>)>,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(
        maze: &'a Maze<N>,
        symmetry: &'a Symmetry,
        traps: &'a Traps,
        matchings: [Matching<'a>; 2],
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            maze,
            symmetry,
            traps,
            budget,
            matchings,
            table: Table::new(),
            frontiers: Default::default(),
            best: None,
            work: N * 200 + maze.blocks.len().pow(2),
            shifts: Vec::new(),
            children: Vec::new(),
        }
    }

    pub fn run(mut self, most_positions: usize) -> Result<Finding, Limit> {
        let maze = self.maze;
        self.begin(
            Way::Forward,
            maze.blocks,
            &maze.reach(&maze.blocks, maze.player),
        )?;
        for reach in maze.regions(&maze.goals) {
            self.begin(Way::Backward, maze.goals, &reach)?;
        }
        while self.may_improve() {
            if self.table.len() > most_positions && self.best.is_none() {
                return Ok(Finding::Paused);
            }
            let [forward, backward] = &self.frontiers;
            let way = if forward.waiting <= backward.waiting {
                Way::Forward
            } else {
                Way::Backward
            };
            if let Some(id) = self.next(way) {
                self.expand(way, id)?;
            }
        }
        match self.best {
            Some((_, meeting)) => self.pushes_through(meeting).map(Finding::Solved),
            None => Ok(Finding::Unsolvable),
        }
    }

    fn begin(&mut self, way: Way, blocks: Bits<N>, reach: &Bits<N>) -> Result<(), Limit> {
        self.budget.spend(self.work)?;
        self.check_memory()?;
        let position = self.symmetry.representative(blocks, reach);
        if self.table.find(&position).is_none()
            && let Some(remaining) = self.match_up(&position)?
        {
            let id = self.table.add(&position, Note::new(remaining));
            self.arrive(way, id, 0);
        }
        Ok(())
    }

    fn match_up(&mut self, position: &Position<N>) -> Result<Option<[u16; 2]>, Limit> {
        let [forward, backward] = &mut self.matchings;
        let player = position.player.into();
        let forward = forward.set(&position.blocks, player, self.budget)?;
        let backward = backward.set(&position.blocks, player, self.budget)?;
        Ok(forward.zip(backward).map(Into::into))
    }

    /// Whether a shorter solution than the best could still be found.
    fn may_improve(&self) -> bool {
        let [forward, backward] = &self.frontiers;
        if forward.waiting == 0 || backward.waiting == 0 {
            return false;
        }
        let Some((best, _)) = self.best else {
            return true;
        };
        let lowest = |queue: &Queue| queue.lowest_bound().unwrap_or(best * 2);
        let meeting = (lowest(&forward.meeting) + lowest(&backward.meeting)).div_ceil(2);
        // Every push changes a block's colour on a chessboard, so solutions differ by twos.
        meeting
            .max(lowest(&forward.diving))
            .max(lowest(&backward.diving))
            + 2
            <= best
    }

    fn could_beat_best(&self, pushes: u32) -> bool {
        self.best.is_none_or(|(best, _)| pushes < best)
    }

    fn next(&mut self, way: Way) -> Option<Id> {
        let frontier = &mut self.frontiers[way as usize];
        frontier.turns += 1;
        let queue = if frontier.turns.is_multiple_of(DIVE_EVERY) {
            &mut frontier.diving
        } else {
            &mut frontier.meeting
        };
        loop {
            let id = queue.pop()?;
            if std::mem::take(&mut self.table[id].is_waiting[way as usize]) {
                frontier.waiting -= 1;
                return Some(id);
            }
        }
    }

    fn check_memory(&self) -> Result<(), Limit> {
        let queues = self
            .frontiers
            .iter()
            .map(|side| side.diving.bytes() + side.meeting.bytes());
        let children = self.children.capacity() * size_of::<(Shift, Position<N>)>();
        self.budget
            .allows(self.table.bytes() + children + queues.sum::<usize>())
    }

    fn expand(&mut self, way: Way, id: Id) -> Result<(), Limit> {
        let (position, note) = (self.table.position(id), self.table[id]);
        self.budget.spend(self.work)?;
        if !self.could_beat_best(note.cost(way) + u32::from(note.remaining[way as usize])) {
            return Ok(());
        }
        self.list_children(way, &position)?;
        let warmed = self
            .children
            .iter()
            .map(|(_, child)| self.table.warm(child));
        std::hint::black_box(warmed.fold(0, |all, slot| all ^ slot));

        let mut is_matched = false;
        for index in 0..self.children.len() {
            let (shift, child) = self.children[index];
            let id = match self.table.find(&child) {
                Some(id) => id,
                None => {
                    if !std::mem::replace(&mut is_matched, true) {
                        self.match_up(&position)?;
                    }
                    self.budget.spend(self.work)?;
                    let bound = |of: Way| self.matchings[of as usize].after(&shift, of == way);
                    let [Some(forward), Some(backward)] = Way::BOTH.map(bound) else {
                        continue;
                    };
                    self.check_memory()?;
                    self.table.add(&child, Note::new([forward, backward]))
                }
            };
            self.arrive(way, id, note.cost(way) + 1);
        }
        Ok(())
    }

    fn list_children(&mut self, way: Way, position: &Position<N>) -> Result<(), Limit> {
        let (maze, blocks) = (self.maze, &position.blocks);
        let reach = maze.reach(blocks, position.player.into());
        // Only one way may leave out equally good orders, or the two might never meet.
        let among = match way {
            Way::Forward => corral::worth_pushing(maze, blocks, &reach, self.budget)?,
            Way::Backward => *blocks,
        };
        maze.list_shifts(way, &among, blocks, &reach, &mut self.shifts);
        self.children.clear();
        for shift in &self.shifts {
            self.budget.spend(self.work)?;
            let blocks = blocks.moved(shift.from, shift.to);
            if !self.traps.dooms(maze, way, shift, &blocks) {
                if N > 8 {
                    self.check_memory()?;
                }
                let reach = maze.reach(&blocks, shift.landing);
                self.children
                    .push((*shift, self.symmetry.representative(blocks, &reach)));
            }
        }
        Ok(())
    }

    fn arrive(&mut self, way: Way, id: Id, cost: u32) {
        let note = self.table[id];
        if cost >= note.cost(way) {
            return;
        }
        self.table[id].cost[way as usize] = cost;
        let rest = note.cost(way.other());
        if rest != UNSEEN && self.could_beat_best(cost + rest) {
            self.best = Some((cost + rest, id));
        }
        let remaining = note.remaining[way as usize];
        let total = cost + u32::from(remaining);
        if self.could_beat_best(total) {
            let wasted = cost - u32::from(note.remaining[way.other() as usize]);
            let frontier = &mut self.frontiers[way as usize];
            frontier.diving.push(total, remaining, id);
            frontier.meeting.push(total + wasted, remaining, id);
            frontier.waiting += usize::from(!note.is_waiting[way as usize]);
            self.table[id].is_waiting[way as usize] = true;
        }
    }

    fn pushes_through(&mut self, meeting: Id) -> Result<Vec<(usize, Direction)>, Limit> {
        let pulls = self.descend(Way::Backward, meeting)?;
        let mut pushes: Vec<_> = pulls
            .iter()
            .rev()
            .map(|pull| (pull.to, pull.direction.opposite()))
            .collect();
        let rest = self.descend(Way::Forward, meeting)?;
        pushes.extend(rest.iter().map(|push| (push.from, push.direction)));
        Ok(pushes)
    }

    /// Goes on to a way's end, always to a neighbour that the other way came to sooner. That
    /// spares storing parents, and undoing the turns that symmetry made.
    fn descend(&mut self, way: Way, from: Id) -> Result<Vec<Shift>, Limit> {
        let maze = self.maze;
        let Position { mut blocks, player } = self.table.position(from);
        let mut reach = maze.reach(&blocks, player.into());
        let (mut cost, mut path) = (self.table[from].cost(way.other()), Vec::new());
        'descent: while cost > 0 {
            maze.list_shifts(way, &blocks, &blocks, &reach, &mut self.shifts);
            for shift in &self.shifts {
                self.budget.spend(self.work)?;
                let moved = blocks.moved(shift.from, shift.to);
                let walked = maze.reach(&moved, shift.landing);
                let next = self
                    .table
                    .find(&self.symmetry.representative(moved, &walked));
                let nearer = next.map_or(UNSEEN, |id| self.table[id].cost(way.other()));
                if nearer < cost {
                    (blocks, reach, cost) = (moved, walked, nearer);
                    path.push(*shift);
                    continue 'descent;
                }
            }
            unreachable!("every position but an end was come to from a nearer one");
        }
        Ok(path)
    }
}
