//! Small groups of blocks that doom any position they are part of.
//!
//! They are found by playing the board out in full with only a few of its blocks. A shift that
//! leads from a position on some way from start to goals, to one on none, is a trap.

use super::Limit;
use super::bits::Bits;
use super::budget::Budget;
use super::maze::{Maze, Position, Shift, Way};
use super::table::{Id, Table};

/// A node of a tree of cells, laid out depth first. Blocks on all from a root to a leaf are a trap.
#[derive(Clone, Copy)]
struct Twig {
    cell: u16,
    is_leaf: bool,
    /// The next node that is not below this one.
    skip: u32,
}

#[derive(Default)]
pub struct Traps {
    /// Groups of up to this many blocks are known, or none if it is below two.
    size: usize,
    /// How many positions the last size had.
    positions: usize,
    /// For each way and shift, the other blocks that make it a mistake.
    trees: Vec<Vec<Twig>>,
}

fn key(way: Way, shift: &Shift) -> usize {
    (shift.to * 4 + shift.direction as usize) * 2 + way as usize
}

impl Traps {
    /// Whether a shift that has led to these blocks is known to be hopeless.
    pub fn dooms<const N: usize>(
        &self,
        maze: &Maze<N>,
        way: Way,
        shift: &Shift,
        blocks: &Bits<N>,
    ) -> bool {
        if maze.freezes(way, blocks, shift.to) {
            return true;
        }
        let tree = self.trees.get(key(way, shift)).map_or(&[][..], |tree| tree);
        let mut index = 0;
        while let Some(twig) = tree.get(index) {
            index = match blocks.has(twig.cell.into()) {
                true if twig.is_leaf => return true,
                true => index + 1,
                false => twig.skip as usize,
            };
        }
        false
    }

    /// About how many positions the next size has, if there is one worth learning.
    pub fn next_cost<const N: usize>(&self, maze: &Maze<N>) -> Option<usize> {
        let size = self.size.max(1);
        let ways = maze.movable[Way::Forward as usize].iter();
        let cells = ways.fold(maze.goals, |all, &cells| all | cells).len();
        let positions = self.positions.max(cells);
        (size + 2 < maze.blocks.len()).then(|| positions.saturating_mul(cells - size) / (size + 1))
    }

    /// Learns the traps of one more block.
    pub fn learn<const N: usize>(
        &mut self,
        maze: &Maze<N>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let size = self.size.max(1) + 1;
        // The note says whether the goals can be reached.
        let mut table = Table::<N, bool>::new();
        let mut found = Vec::new();
        let work = N * 200;

        for_each_group(&maze.blocks, size, &mut |group| {
            table.add(&maze.position(group, maze.player), false);
            budget.allows(table.bytes())?;
            budget.spend(work)
        })?;
        let (mut done, mut shifts) = (0, Vec::new());
        while done < table.len() {
            for (_, next) in
                self.successors(maze, Way::Forward, table.position(done as Id), &mut shifts)
            {
                budget.spend(work)?;
                budget.allows(table.bytes())?;
                if table.find(&next).is_none() {
                    table.add(&next, false);
                }
            }
            done += 1;
        }

        let mut alive = Vec::new();
        for_each_group(&maze.goals, size, &mut |group| {
            alive.extend(
                maze.regions(&group)
                    .filter_map(|reach| table.find(&Position::new(group, &reach))),
            );
            budget.spend(work)
        })?;
        alive.iter().for_each(|&id| table[id] = true);
        for way in [Way::Backward, Way::Forward] {
            let mut done = 0;
            while let Some(&id) = alive.get(done) {
                done += 1;
                for (shift, mut next) in self.successors(maze, way, table.position(id), &mut shifts)
                {
                    budget.spend(work)?;
                    match table.find(&next) {
                        Some(id) if table[id] => {}
                        Some(id) if way == Way::Backward => {
                            table[id] = true;
                            alive.push(id);
                        }
                        _ => {
                            next.blocks.remove(shift.to);
                            let key = key(way, &shift);
                            found.resize(found.len().max(key + 1), Vec::new());
                            found[key].extend(next.blocks.cells().map(|cell| cell as u16));
                            budget.reserve(size * (size_of::<Twig>() + 4))?;
                        }
                    }
                }
                budget.allows(table.bytes() + alive.capacity() * size_of::<Id>())?;
            }
        }

        self.trees
            .resize(self.trees.len().max(found.len()), Vec::new());
        for (tree, cells) in self.trees.iter_mut().zip(found) {
            budget.spend(cells.len() * 50)?;
            let mut groups: Vec<_> = cells.chunks(size - 1).collect();
            groups.sort_unstable();
            plant(tree, &groups, 0);
        }
        (self.size, self.positions) = (size, table.len());
        Ok(())
    }

    fn successors<const N: usize>(
        &self,
        maze: &Maze<N>,
        way: Way,
        position: Position<N>,
        shifts: &mut Vec<Shift>,
    ) -> impl Iterator<Item = (Shift, Position<N>)> {
        let blocks = position.blocks;
        maze.list_shifts(
            way,
            &blocks,
            &blocks,
            &maze.reach(&blocks, position.player.into()),
            shifts,
        );
        shifts.iter().filter_map(move |shift| {
            let blocks = blocks.moved(shift.from, shift.to);
            (!self.dooms(maze, way, shift, &blocks))
                .then(|| (*shift, maze.position(blocks, shift.landing)))
        })
    }
}

/// Adds sorted groups that agree in their first `depth` cells.
fn plant(tree: &mut Vec<Twig>, groups: &[&[u16]], depth: usize) {
    for branch in groups.chunk_by(|a, b| a[depth] == b[depth]) {
        let (index, is_leaf) = (tree.len(), depth + 1 == branch[0].len());
        tree.push(Twig {
            cell: branch[0][depth],
            is_leaf,
            skip: 0,
        });
        if !is_leaf {
            plant(tree, branch, depth + 1);
        }
        tree[index].skip = tree.len() as u32;
    }
}

/// Visits every way to choose `size` of the cells.
fn for_each_group<const N: usize>(
    cells: &Bits<N>,
    size: usize,
    visit: &mut dyn FnMut(Bits<N>) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if size == 0 {
        return visit(Bits::EMPTY);
    }
    let mut rest = *cells;
    cells.cells().try_for_each(|cell| {
        rest.remove(cell);
        for_each_group(&rest, size - 1, &mut |mut group| {
            group.insert(cell);
            visit(group)
        })
    })
}
