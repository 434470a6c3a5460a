//! The lower bound: the cheapest way to give each block a target of its own.
//!
//! This is the Hungarian method, by shortest augmenting paths. It keeps its prices from one
//! position to the next, so only blocks that have moved are matched again.

use super::Limit;
use super::bits::Bits;
use super::budget::Budget;
use super::distances::{Distances, UNREACHABLE};
use super::maze::Shift;
use super::poses::Poses;

const FAR: i32 = 1 << 30;
/// Prices only fall. Past this they start afresh, well before a sum could overflow.
const LOWEST_PRICE: i32 = -(1 << 28);

#[derive(Clone, Copy)]
struct Owner {
    cell: u32,
    pose: u32,
    distance: i32,
}

/// A target as the path search sees it.
#[derive(Clone, Copy)]
struct Label {
    target: u32,
    cost: i32,
    /// The target whose owner would move here, or `None` for the new block.
    via: Option<u16>,
}

pub struct Matching<'a> {
    poses: &'a Poses,
    distances: &'a Distances,
    owners: Vec<Option<Owner>>,
    prices: Vec<i32>,
    target_of_cell: Vec<u16>,
    total: i64,
    labels: Vec<Label>,
}

impl<'a> Matching<'a> {
    pub fn new(poses: &'a Poses, distances: &'a Distances, blocks: usize, cells: usize) -> Self {
        Self {
            poses,
            distances,
            owners: vec![None; blocks],
            prices: vec![0; blocks],
            target_of_cell: vec![0; cells],
            total: 0,
            labels: Vec::new(),
        }
    }

    /// Matches a position. Gives `None` if its blocks cannot all have a target.
    pub fn set<const N: usize>(
        &mut self,
        blocks: &Bits<N>,
        player: usize,
        budget: &mut Budget,
    ) -> Result<Option<u16>, Limit> {
        if self.prices.iter().any(|&price| price < LOWEST_PRICE) {
            self.prices.fill(0);
            self.owners.fill(None);
        }
        let mut unmatched = *blocks;
        for owner in &mut self.owners {
            *owner = owner.filter(|owner| {
                let cell = owner.cell as usize;
                blocks.has(cell) && self.poses.of(cell, player) == owner.pose as usize
            });
            owner.inspect(|owner| unmatched.remove(owner.cell as usize));
        }
        for cell in unmatched.cells() {
            budget.spend(self.owners.len().pow(2))?;
            let pose = self.poses.of(cell, player);
            let Some(end) = self.find_path(pose, None) else {
                return Ok(None);
            };
            self.follow_path(end, cell, pose);
        }
        let owners = self.owners.iter().flatten();
        self.total = owners.map(|owner| i64::from(owner.distance)).sum();
        Ok(Some(capped(self.total)))
    }

    /// The bound after one block of the matched position moves, which is left as it is.
    /// `is_own_way` tells a shift of the kind that the distances count from the reverse of one.
    pub fn after(&mut self, shift: &Shift, is_own_way: bool) -> Option<u16> {
        let freed = usize::from(self.target_of_cell[shift.from]);
        let old = self.owners[freed]?.distance - self.prices[freed];
        let pose = self.poses.of(shift.to, shift.landing);
        // Such a shift gains at most one, so a block that nears its own target settles the
        // matter. The reverse of one can gain any amount.
        if is_own_way && i32::from(self.distances.of(pose)[freed]) < self.owners[freed]?.distance {
            return Some(capped(self.total - 1));
        }
        let end = self.find_path(pose, Some(freed))?;
        Some(capped(self.total + i64::from(self.labels[end].cost - old)))
    }

    /// Dijkstra's search from a new block to a free target. The labels before the one that it
    /// gives are those that it settled on the way.
    fn find_path(&mut self, pose: usize, freed: Option<usize>) -> Option<usize> {
        let is_free =
            |target: u32| self.owners[target as usize].is_none() || freed == Some(target as usize);
        self.labels.clear();
        self.labels
            .extend((0..self.owners.len() as u32).map(|target| Label {
                target,
                cost: FAR,
                via: None,
            }));
        let (mut row, mut base, mut via) = (self.distances.of(pose), 0, None);
        for settled in 0..self.labels.len() {
            let (mut nearest, mut least) = (0, FAR);
            for (index, label) in self.labels[settled..].iter_mut().enumerate() {
                let distance = row[label.target as usize];
                let cost = base + i32::from(distance) - self.prices[label.target as usize];
                if distance != UNREACHABLE && cost < label.cost {
                    (label.cost, label.via) = (cost, via);
                }
                if label.cost < least || label.cost == least && is_free(label.target) {
                    (nearest, least) = (index, label.cost);
                }
            }
            if least == FAR {
                break;
            }
            self.labels.swap(settled, settled + nearest);
            let target = self.labels[settled].target as usize;
            let Some(owner) = self.owners[target].filter(|_| freed != Some(target)) else {
                return Some(settled);
            };
            row = self.distances.of(owner.pose as usize);
            base = least - (owner.distance - self.prices[target]);
            via = Some(target as u16);
        }
        None
    }

    fn follow_path(&mut self, end: usize, cell: usize, pose: usize) {
        let last = self.labels[end];
        let mut next = Some(last.target as u16);
        // A label's `via` was settled before it, so one pass backwards meets the whole path.
        for label in self.labels[..=end].iter().rev() {
            let target = label.target as usize;
            self.prices[target] += label.cost - last.cost;
            if next == Some(target as u16) {
                let previous = label.via.and_then(|via| self.owners[usize::from(via)]);
                let (cell, pose) =
                    previous.map_or((cell as u32, pose as u32), |owner| (owner.cell, owner.pose));
                let distance = self.distances.of(pose as usize)[target].into();
                self.owners[target] = Some(Owner {
                    cell,
                    pose,
                    distance,
                });
                self.target_of_cell[cell as usize] = target as u16;
                next = label.via;
            }
        }
    }
}

/// A smaller bound is still a bound.
fn capped(total: i64) -> u16 {
    total.try_into().unwrap_or(u16::MAX)
}
