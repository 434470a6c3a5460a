//! PI-corral pruning.
//!
//! A corral is floor that the player is fenced out of by blocks. Suppose that it has work left,
//! that the fence can only be pushed inwards, and that the player can make each such push now.
//! Then one of them must come sooner or later and hinders nothing, so it may as well come first.

use super::Limit;
use super::bits::Bits;
use super::budget::Budget;
use super::maze::{Maze, Way};
use crate::Direction;

/// The blocks worth pushing: the fence with the fewest pushes, or else all of them.
pub fn worth_pushing<const N: usize>(
    maze: &Maze<N>,
    blocks: &Bits<N>,
    reach: &Bits<N>,
    budget: &mut Budget,
) -> Result<Bits<N>, Limit> {
    let shut = maze.floor - *blocks - *reach;
    let (mut left, mut best, mut fewest) = (shut, *blocks, usize::MAX);
    while let Some(cell) = left.first().filter(|_| fewest > 0) {
        let inside = maze.flood(cell, &shut);
        left = left - inside;
        let corral = Corral {
            maze,
            blocks,
            reach,
            shut: &shut,
            inside,
            fence: maze.grown(&inside) & *blocks,
        };
        if let Some((pushable, pushes)) = corral.close(budget)?
            && pushes < fewest
        {
            (best, fewest) = (pushable, pushes);
        }
    }
    Ok(best)
}

struct Corral<'a, const N: usize> {
    maze: &'a Maze<N>,
    blocks: &'a Bits<N>,
    reach: &'a Bits<N>,
    shut: &'a Bits<N>,
    inside: Bits<N>,
    fence: Bits<N>,
}

impl<const N: usize> Corral<'_, N> {
    /// Takes in whatever holds the fence in place. If that makes a PI-corral, gives the blocks
    /// that can be pushed into it and the number of such pushes.
    fn close(mut self, budget: &mut Budget) -> Result<Option<(Bits<N>, usize)>, Limit> {
        let maze = self.maze;
        let (mut seen, mut pushable, mut pushes) = (Bits::EMPTY, Bits::EMPTY, 0);
        while let Some(block) = (self.fence - seen).first() {
            budget.spend(N * N * 20)?;
            seen.insert(block);
            for direction in Direction::ALL {
                let push = maze.shift(Way::Forward, block, direction);
                if !maze.movable[Way::Forward as usize][direction as usize].has(block)
                    || self.inside.has(push.stand)
                    || self.fence.has(push.stand)
                    || self.fence.has(push.to)
                {
                    continue;
                }
                let is_hopeless =
                    || maze.freezes(Way::Forward, &self.fence.moved(block, push.to), push.to);
                if self.reach.has(push.stand) && self.inside.has(push.to) {
                    pushable.insert(block);
                    pushes += 1;
                } else if is_hopeless() {
                    continue;
                } else if !self.reach.has(push.stand) {
                    self.take_in(push.stand);
                } else if self.blocks.has(push.to) {
                    self.take_in(push.to);
                } else {
                    // Empty floor beside the fence: either the player's, or another corral.
                    if self.reach.has(push.to) {
                        return Ok(None);
                    }
                    self.take_in(push.to);
                    pushable.insert(block);
                    pushes += 1;
                }
            }
        }
        let has_work = !((self.fence - maze.goals) | (self.inside & maze.goals)).is_empty();
        Ok(has_work.then_some((pushable, pushes)))
    }

    fn take_in(&mut self, cell: usize) {
        if self.blocks.has(cell) {
            self.fence.insert(cell);
        } else {
            self.inside = self.inside | self.maze.flood(cell, self.shut);
            self.fence = self.fence | (self.maze.grown(&self.inside) & *self.blocks);
        }
    }
}
