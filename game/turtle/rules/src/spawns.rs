//! What comes next, when, and in which lane.

use rand::Rng;
use rules::seed::Stream;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnRule {
    pub shortest_wait_ticks: u32,
    pub longest_wait_ticks: u32,
    pub bonus_percent: u32,
    /// How many of each there are to choose from.
    pub lanes: usize,
    pub obstacles: usize,
    pub bonuses: usize,
}

/// An entry of one of the two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Obstacle(usize),
    Bonus(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub lane: usize,
    pub thing: Thing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spawns {
    chance: Stream,
    wait_ticks: u32,
    last_lane: Option<usize>,
}

impl Spawns {
    pub fn new(chance: Stream, rule: SpawnRule) -> Self {
        let mut spawns = Self {
            chance,
            wait_ticks: 0,
            last_lane: None,
        };
        spawns.wait(rule);
        spawns
    }

    /// A turn that falls to an empty list is left out.
    pub fn tick(&mut self, rule: SpawnRule) -> Option<Spawn> {
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        if self.wait_ticks > 0 {
            return None;
        }
        self.wait(rule);
        let thing = if self.chance.random_range(0..100) < rule.bonus_percent {
            Thing::Bonus(self.pick(rule.bonuses)?)
        } else {
            Thing::Obstacle(self.pick(rule.obstacles)?)
        };
        let lane = match self.last_lane {
            Some(last) => (last + 1 + self.pick(rule.lanes.saturating_sub(1))?) % rule.lanes,
            None => self.pick(rule.lanes)?,
        };
        self.last_lane = Some(lane);
        Some(Spawn { lane, thing })
    }

    fn wait(&mut self, rule: SpawnRule) {
        let longest = rule.longest_wait_ticks.max(rule.shortest_wait_ticks);
        self.wait_ticks = self.chance.random_range(rule.shortest_wait_ticks..=longest);
    }

    /// Drawn as a `u32`, which is the same on every machine.
    fn pick(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.chance.random_range(0..count as u32) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::seed::Seed;

    #[test]
    fn empty_lists_a_single_lane_and_swapped_waits_do_no_harm() {
        let count = |lanes, obstacles| {
            let rule = SpawnRule {
                shortest_wait_ticks: 10,
                longest_wait_ticks: 0,
                bonus_percent: 0,
                lanes,
                obstacles,
                bonuses: 0,
            };
            let mut spawns = Spawns::new(Seed(0).stream("test"), rule);
            (0..100).filter_map(|_| spawns.tick(rule)).count()
        };
        assert_eq!(
            [count(3, 1), count(3, 0), count(1, 1), count(0, 1)],
            [10, 0, 1, 0]
        );
    }
}
