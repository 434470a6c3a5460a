//! A block in a doorway cuts the floor in parts, and what can be done with it depends on which
//! part the player is in. A pose is a block's cell together with that part.

use super::maze::Maze;
use crate::Direction;
use std::ops::Range;

pub struct Poses {
    /// When a depth-first walk of the floor came to each cell.
    visit: Vec<u32>,
    /// For each cell, where its poses begin.
    first: Vec<u32>,
    /// For each pose, the visits that lie in its part. A cell's first pose takes all the rest.
    parts: Vec<Range<u32>>,
}

impl Poses {
    /// Tarjan's search for cut vertices.
    pub fn new<const N: usize>(maze: &Maze<N>) -> Self {
        let cells = maze.frame.cells();
        let (mut visit, mut low) = (vec![0; cells], vec![0; cells]);
        let (mut path, mut cuts, mut clock) = (vec![(maze.player, 0)], Vec::new(), 1);
        (visit[maze.player], low[maze.player]) = (1, 1);
        while let Some((cell, tried)) = path.pop() {
            if let Some(&direction) = Direction::ALL.get(tried) {
                path.push((cell, tried + 1));
                let next = maze.beyond(cell, direction, 1);
                if maze.floor.has(next) && visit[next] == 0 {
                    clock += 1;
                    (visit[next], low[next]) = (clock, clock);
                    path.push((next, 0));
                } else if maze.floor.has(next) {
                    low[cell] = low[cell].min(visit[next]);
                }
            } else if let Some(&(parent, _)) = path.last() {
                low[parent] = low[parent].min(low[cell]);
                if low[cell] >= visit[parent] {
                    cuts.push((parent, visit[cell]..clock + 1));
                }
            }
        }
        cuts.sort_by_key(|cut| cut.0);
        let (mut first, mut parts, mut cuts) = (vec![0], Vec::new(), cuts.into_iter().peekable());
        for cell in 0..cells {
            parts.extend(maze.floor.has(cell).then_some(0..0));
            while let Some((_, part)) = cuts.next_if(|cut| cut.0 == cell) {
                parts.push(part);
            }
            first.push(parts.len() as u32);
        }
        Self {
            visit,
            first,
            parts,
        }
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn all_at(&self, block: usize) -> Range<usize> {
        self.first[block] as usize..self.first[block + 1] as usize
    }

    pub fn of(&self, block: usize, player: usize) -> usize {
        let Range { start, end } = self.all_at(block);
        let holds_player = |&pose: &usize| self.parts[pose].contains(&self.visit[player]);
        (start + 1..end).find(holds_player).unwrap_or(start)
    }
}
