//! How many shifts one block, alone in the maze, needs to come to each target.

use super::Limit;
use super::budget::Budget;
use super::maze::{Maze, Way};
use super::poses::Poses;
use crate::Direction;

pub const UNREACHABLE: u16 = u16::MAX;

pub struct Distances {
    targets: usize,
    table: Vec<u16>,
}

impl Distances {
    pub fn new<const N: usize>(
        maze: &Maze<N>,
        poses: &Poses,
        way: Way,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let targets = maze.blocks.len();
        budget.reserve(poses.len().saturating_mul(targets * size_of::<u16>()))?;
        let mut onward = vec![[None; 4]; poses.len()];
        for direction in Direction::ALL {
            for from in maze.movable[way.other() as usize][direction as usize].cells() {
                let shift = maze.shift(way.other(), from, direction);
                onward[poses.of(from, shift.stand)][direction as usize] =
                    Some(poses.of(shift.to, shift.landing) as u32);
            }
        }
        let mut table = Vec::with_capacity(poses.len() * targets);
        for _ in 0..poses.len() {
            budget.spend(targets)?;
            table.resize(table.len() + targets, UNREACHABLE);
        }
        let mut open = Vec::new();
        for (target, cell) in maze.targets(way).cells().enumerate() {
            budget.spend(poses.len() * 20)?;
            open.clear();
            match way {
                Way::Forward => open.extend(poses.all_at(cell)),
                Way::Backward => open.push(poses.of(cell, maze.player)),
            }
            let entry = |pose: usize| pose * targets + target;
            open.iter().for_each(|&pose| table[entry(pose)] = 0);
            let mut done = 0;
            while let Some(&pose) = open.get(done) {
                done += 1;
                let further = (table[entry(pose)] + 1).min(UNREACHABLE - 1);
                for next in onward[pose].into_iter().flatten().map(|next| next as usize) {
                    if table[entry(next)] == UNREACHABLE {
                        table[entry(next)] = further;
                        open.push(next);
                    }
                }
            }
        }
        Ok(Self { targets, table })
    }

    pub fn of(&self, pose: usize) -> &[u16] {
        &self.table[pose * self.targets..][..self.targets]
    }

    /// Takes from the maze every shift that leaves its block unable to come to any target.
    pub fn bar_dead_cells<const N: usize>(
        &self,
        maze: &mut Maze<N>,
        poses: &Poses,
        way: Way,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        for direction in Direction::ALL {
            for from in maze.movable[way as usize][direction as usize].cells() {
                budget.spend(self.targets)?;
                let shift = maze.shift(way, from, direction);
                let distances = self.of(poses.of(shift.to, shift.landing));
                if distances.iter().all(|&distance| distance == UNREACHABLE) {
                    maze.movable[way as usize][direction as usize].remove(from);
                }
            }
        }
        Ok(())
    }
}
